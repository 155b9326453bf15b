//! Keeps oversized requests from the JSON parser, which would build them in memory many times over, or drop them
//! with no reply. Their arguments give way to a note, so that the caller gets an ordinary coded error.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use serde_json::{Value, json};
use tokio::io::{AsyncBufRead, AsyncRead, BufReader, ReadBuf, Stdin};
use tokio::sync::oneshot;

use crate::contract::{Code, Failure};

const MAX_BYTES: usize = 8 * 1024 * 1024;
const MAX_VALUES: usize = 500_000;
/// Well above the limit on arguments, whose own check words the error, and below the parser's.
const MAX_DEPTH: usize = 64;
/// The message, its `params`, their `arguments`.
const ARGUMENTS_DEPTH: usize = 3;
const REFUSAL_KEY: &str = "$overLimit";

/// Standard input, screened.
pub struct ScreenedInput {
    input: BufReader<Stdin>,
    screen: Screen,
    passed: io::Cursor<Vec<u8>>,
    /// Dropped at the end of the input, to tell of it at once: rmcp would first wait five seconds for calls in flight.
    ended: Option<oneshot::Sender<()>>,
}

/// The line being read.
#[derive(Default)]
struct Screen {
    kept: Vec<u8>,
    depth: usize,
    values: usize,
    is_in_string: bool,
    is_escaped: bool,
    /// Where in `kept` the latest value at the depth of arguments began.
    arguments_start: usize,
    skipping: Option<Skip>,
}

#[derive(Clone, Copy, PartialEq)]
enum Skip {
    Arguments,
    Line,
}

impl ScreenedInput {
    pub fn new(ended: oneshot::Sender<()>) -> Self {
        let input = BufReader::with_capacity(64 * 1024, tokio::io::stdin());
        Self { input, screen: Screen::default(), passed: io::Cursor::default(), ended: Some(ended) }
    }
}

impl AsyncRead for ScreenedInput {
    fn poll_read(self: Pin<&mut Self>, context: &mut Context<'_>, buffer: &mut ReadBuf<'_>) -> Poll<io::Result<()>> {
        let this = self.get_mut();
        while this.passed.position() == this.passed.get_ref().len() as u64 && this.ended.is_some() {
            this.passed = io::Cursor::default();
            let bytes = ready!(Pin::new(&mut this.input).poll_fill_buf(context))?;
            let count = bytes.len();
            this.screen.feed(bytes, this.passed.get_mut());
            Pin::new(&mut this.input).consume(count);
            if count == 0 {
                this.ended = None;
            }
        }
        Pin::new(&mut this.passed).poll_read(context, buffer)
    }
}

impl Screen {
    /// Adds each line that `bytes` completes to `passed`.
    fn feed(&mut self, bytes: &[u8], passed: &mut Vec<u8>) {
        for &byte in bytes {
            if byte == b'\n' {
                passed.append(&mut std::mem::take(self).kept);
                passed.push(byte);
                continue;
            }
            self.follow(byte);
            match self.skipping {
                None => self.keep(byte),
                Some(Skip::Arguments) if self.depth < ARGUMENTS_DEPTH => (self.skipping, self.values) = (None, 0),
                Some(_) => {}
            }
        }
    }

    fn follow(&mut self, byte: u8) {
        // Strings count too, since arguments may come as JSON in a string.
        self.values += usize::from(matches!(byte, b',' | b'[' | b'{'));
        match byte {
            _ if self.is_escaped => self.is_escaped = false,
            b'\\' => self.is_escaped = true,
            b'"' => self.is_in_string = !self.is_in_string,
            _ if self.is_in_string => {}
            b'[' | b'{' => {
                self.depth += 1;
                if self.depth == ARGUMENTS_DEPTH {
                    self.arguments_start = self.kept.len();
                }
            }
            b']' | b'}' => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
    }

    fn keep(&mut self, byte: u8) {
        self.kept.push(byte);
        // What follows arguments that only just fit, the request's id among it, must still get through.
        let (is_inside, slack) = if self.depth >= ARGUMENTS_DEPTH { (true, 0) } else { (false, 4096) };
        let excess = if self.kept.len() > MAX_BYTES + slack {
            format!("are over {MAX_BYTES} bytes")
        } else if self.values > MAX_VALUES + slack {
            format!("hold over {MAX_VALUES} values")
        } else if self.depth > MAX_DEPTH {
            "nest too deeply".to_owned()
        } else {
            return;
        };
        if is_inside && self.arguments_start <= MAX_BYTES {
            self.kept.truncate(self.arguments_start);
            self.kept.extend(json!({REFUSAL_KEY: excess}).to_string().bytes());
            self.skipping = Some(Skip::Arguments);
        } else {
            tracing::warn!("a message was dropped: its contents {excess}");
            self.kept = vec![];
            self.skipping = Some(Skip::Line);
        }
    }
}

/// Fails for arguments that the screen took out.
pub fn require_passed(arguments: &Value) -> Result<(), Failure> {
    match arguments[REFUSAL_KEY].as_str() {
        Some(excess) => Err(Failure::new(Code::OverLimit, format!("The arguments {excess}"))),
        None => Ok(()),
    }
}
