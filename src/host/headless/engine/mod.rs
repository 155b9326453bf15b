//! The script engine: QuickJS cut down to ExtendScript's built-ins, with the DOM bound in.

mod bindings;
mod files;

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Instant;

use rquickjs::context::EvalOptions;
use rquickjs::{Context, Ctx, Function, Object, Persistent, Runtime};

use self::bindings::Bindings;
use super::dom::Dom;
use crate::host::{Answer, Request, Returned};

/// The stack that the engine's thread needs. Scripts get a part of it, so that the DOM has room at their deepest point.
pub const THREAD_STACK_BYTES: usize = 128 << 20;

const SCRIPT_STACK_BYTES: usize = 8 << 20;
const MEMORY_LIMIT_BYTES: usize = 512 << 20;
const UNCAUGHT_FAILURE: &str = "EvalScript error.";

/// Each is a function of `(native, host)`: what Rust offers, and what the scripts offer each other and Rust.
/// The last one removes the built-ins that the others use while they start.
const PRELUDE: [&str; 7] = [
    include_str!("js/errors.js"),
    include_str!("js/dom.js"),
    include_str!("js/files.js"),
    include_str!("js/units.js"),
    include_str!("js/globals.js"),
    include_str!("js/scripts.js"),
    include_str!("js/language.js"),
];

/// One set of script globals. The documents live outside it, so that it can be replaced without losing them.
pub struct Engine {
    // Script values must be dropped before their runtime, hence the order of the fields.
    run: Persistent<Function<'static>>,
    bindings: Rc<Bindings>,
    limits: Rc<Limits>,
    context: Context,
    runtime: Runtime,
}

impl Engine {
    pub fn new(dom: Rc<RefCell<Dom>>) -> rquickjs::Result<Engine> {
        let runtime = Runtime::new()?;
        runtime.set_memory_limit(MEMORY_LIMIT_BYTES);
        runtime.set_max_stack_size(SCRIPT_STACK_BYTES);
        let limits = Rc::new(Limits::default());
        let watched = limits.clone();
        runtime.set_interrupt_handler(Some(Box::new(move || watched.must_stop())));

        let context = Context::full(&runtime)?;
        let bindings = Rc::new(Bindings::new(dom, limits.clone()));
        let run = context.with(|ctx| load_prelude(&ctx, &bindings, &limits))?;
        Ok(Engine { run, bindings, limits, context, runtime })
    }

    /// Evaluates one script as CEP's `evalScript` does.
    pub fn evaluate(&self, request: &Request) -> Answer {
        self.limits.deadline.set(Instant::now().checked_add(request.stop_after));
        let text = self.context.with(|ctx| {
            let result = self.run.clone().restore(&ctx).and_then(|run| run.call((request.script.as_str(),)));
            result.and_then(|text: rquickjs::String| text.to_string_lossy()).map_err(|_| drop(ctx.catch()))
        });
        self.limits.deadline.set(None);
        let (notices, accesses) = self.bindings.dom.borrow_mut().finish_evaluation();
        self.bindings.prune();

        let out_of_time = self.limits.out_of_time.take();
        if self.limits.out_of_memory.take() {
            Answer::Stopped(format!("The script was stopped at the memory limit of {} MiB.", MEMORY_LIMIT_BYTES >> 20))
        } else if out_of_time {
            Answer::Stopped(format!("The script was stopped after {:?}.", request.stop_after))
        } else {
            let text = text.unwrap_or_else(|()| UNCAUGHT_FAILURE.to_owned());
            Answer::Returned(Returned { text, notices, dom_accesses: Some(accesses) })
        }
    }

    /// Whether globals hold so much memory that further scripts would have too little.
    pub fn is_clogged(&self) -> bool {
        self.runtime.run_gc();
        self.runtime.memory_usage().malloc_size as usize > MEMORY_LIMIT_BYTES / 2
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.bindings.release();
    }
}

/// Why the running script has to stop, if it has to.
#[derive(Default)]
struct Limits {
    deadline: Cell<Option<Instant>>,
    out_of_time: Cell<bool>,
    out_of_memory: Cell<bool>,
}

impl Limits {
    fn must_stop(&self) -> bool {
        if self.deadline.get().is_some_and(|deadline| Instant::now() >= deadline) {
            self.out_of_time.set(true);
        }
        self.out_of_time.get() || self.out_of_memory.get()
    }

    fn sleep(&self, milliseconds: f64) {
        let wanted = std::time::Duration::try_from_secs_f64(milliseconds / 1000.0).unwrap_or_default();
        let left = self.deadline.get().map_or(wanted, |deadline| deadline.saturating_duration_since(Instant::now()));
        std::thread::sleep(wanted.min(left));
    }
}

fn load_prelude<'js>(
    ctx: &Ctx<'js>,
    bindings: &Rc<Bindings>,
    limits: &Rc<Limits>,
) -> rquickjs::Result<Persistent<Function<'static>>> {
    let (native, host) = (Object::new(ctx.clone())?, Object::new(ctx.clone())?);
    native.set("builtInGlobals", ctx.eval::<Vec<String>, _>("Object.getOwnPropertyNames(this)")?)?;
    bindings.install(ctx, &native, &host)?;
    files::install(ctx, &native)?;

    let watched = limits.clone();
    let sleep = move |milliseconds: f64| {
        watched.sleep(milliseconds);
        watched.must_stop()
    };
    native.set("sleep", Function::new(ctx.clone(), sleep)?)?;

    // Out of memory, QuickJS throws an error that scripts can catch, or null when it cannot even make the error.
    let watched = limits.clone();
    let check_memory = move |ctx: Ctx<'js>, is_certain: bool| {
        if is_certain || rquickjs::String::from_str(ctx.clone(), &" ".repeat(1 << 20)).is_err() {
            ctx.catch();
            watched.out_of_memory.set(true);
        }
    };
    native.set("checkMemory", Function::new(ctx.clone(), check_memory)?)?;

    for source in PRELUDE {
        let mut options = EvalOptions::default();
        options.strict = false;
        options.filename = Some("<host>".to_owned());
        ctx.eval_with_options::<Function, _>(source, options)?.call::<_, ()>((native.clone(), host.clone()))?;
    }
    Ok(Persistent::save(ctx, host.get::<_, Function>("run")?))
}
