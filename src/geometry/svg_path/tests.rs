use kurbo::{ParamCurveNearest, Shape};

use super::*;
use crate::geometry::{Figure, FillRule};

fn subpaths(data: &str) -> Vec<Subpath> {
    parse(data, Affine::IDENTITY).unwrap()
}

fn refusal(data: &str) -> Failure {
    parse(data, Affine::IDENTITY).unwrap_err()
}

#[test]
fn shorthand_and_relative_commands_equal_their_long_forms() {
    for (short, long) in [
        ("m10 10 20 0v20h-20z", "M10 10 L30 10 L30 30 L10 30 L10 10 Z"),
        ("M0 0c0 9 9 9 9 0s9-9 9 0", "M0 0 C0 9 9 9 9 0 C9 -9 18 -9 18 0"),
        ("M0 0q3 6 6 0t6 0", "M0 0 Q3 6 6 0 Q9 -6 12 0"),
        ("M0 0Q3 6 6 0S9 9 12 0", "M0 0 Q3 6 6 0 C6 0 9 9 12 0"),
        ("M5 5h5v5zl-5 0", "M5 5 H10 V10 Z M5 5 L0 5"),
        ("M5 5h5v5zzzm1 1h1", "M5 5 H10 V10 Z M6 6 L7 6"),
        ("M0 0a0 5 0 0 1 9 9a5 5 0 0 1 0 0", "M0 0 L9 9"),
        ("M1e1.5a5 5 0 0110 0", "M10 0.5 A5 5 0 0 1 20 0.5"),
    ] {
        assert_eq!(subpaths(short), subpaths(long), "{short}");
    }
}

#[test]
fn arcs_stay_on_their_circle_at_the_placed_size() {
    for (scale, most_anchors) in [(1.0, 4), (200.0, 8)] {
        let circle = parse("M-10 0a10 10 0 1 0 20 0a1 1 0 1 0-20 0z", Affine::scale(scale)).unwrap();
        assert!(circle[0].points.len() <= most_anchors);
        for segment in circle[0].boundary() {
            for step in 0..20 {
                let radius = segment.eval(f64::from(step) / 20.0).to_vec2().hypot();
                assert!((radius - 10.0 * scale).abs() < 0.025, "{radius}");
            }
        }
    }
}

#[test]
fn subpaths_keep_their_direction() {
    let winding =
        |data| Figure { subpaths: subpaths(data), fill_rule: FillRule::NonZero }.outline().winding((5.0, 5.0).into());
    assert_eq!(winding("M0 0h9v9h-9z M2 2h5v5h-5z").abs(), 2);
    assert_eq!(winding("M0 0h9v9h-9z M2 2v5h5v-5"), 0);
}

#[test]
fn a_closed_loop_of_one_curve_gets_two_anchors() {
    let drop = &subpaths("M0 0C40 40-40 40 0 0z")[0];
    assert_eq!(drop.points.len(), 2);
    assert!(drop.boundary().any(|segment| segment.nearest((0.0, 30.0).into(), 1e-9).distance_sq < 1e-12));
}

#[test]
fn bad_data_names_its_offset() {
    for (data, offset) in [
        ("L1 1", 0),
        ("M0 0 L10 x", 9),
        ("M0 0 L10", 8),
        ("M0 0 X1 1", 5),
        ("M0 0 A5 5 0 2 0 9 9", 12),
        ("M0 0 L1 1 Z 4", 12),
        ("M0 0 L1 1e999", 8),
        ("M0 0 L1 1 \u{e9}", 10),
    ] {
        let failure = refusal(data);
        assert_eq!((failure.code, &failure.details["offset"]), (Code::SvgMalformed, &offset.into()), "{data}");
    }
    assert_eq!(refusal(" ").code, Code::SvgMalformed);
    assert_eq!(refusal("M1 1z").code, Code::SvgMalformed);
}

#[test]
fn limits_allow_their_value_and_refuse_one_more() {
    let padded = |length: usize| format!("M0 0h1{}", " ".repeat(length - 6));
    let segments = |count: usize| format!("M0 0{}", "h1".repeat(count - 1));
    let pieces = |count: usize| "M0 0h1".repeat(count);
    let reach = |x: usize| format!("M1 0h{}", x - 1);
    for (build, limit, code) in [
        (&padded as &dyn Fn(usize) -> String, MAX_CHARACTERS, Code::SvgTooLong),
        (&segments, MAX_SEGMENTS, Code::SvgTooManySegments),
        (&pieces, MAX_SUBPATHS, Code::SvgTooManySubpaths),
        (&reach, 100_000, Code::SvgCoordinateOverflow),
    ] {
        assert!(parse(&build(limit), Affine::IDENTITY).is_ok());
        assert_eq!(refusal(&build(limit + 1)).code, code);
    }
    for data in ["M0 0A1e300 1e300 0 1 1 1 1", "M0 0A1e5 1e-4 0 1 1 9e4 9e4"] {
        assert_eq!(refusal(data).code, Code::SvgCoordinateOverflow);
    }
    assert_eq!(parse("M0 0h900", Affine::scale(900.0)).unwrap_err().code, Code::SvgCoordinateOverflow);
}

/// `FUZZ_ROUNDS` makes the run longer.
#[test]
fn mutated_data_gives_a_drawable_path_or_a_coded_error() {
    let seeds = [
        "M10 10h20v20H10z m5 5l5-5 .5.5V3Z",
        "M0 0C1 2 3 4 5 6s7 8 9 10Q1 1 2 2t3 3T9 9S1 2 3 4z",
        "M1e2-2.5a5 7 30 1020 20A.1.1-4 0 1 3,3zl1 1",
    ];
    let words =
        ["1e308", "-1e-308", "1e-160", "99999", "0", "-0", ".", "e", "-", ",", " ", "\u{e9}", "\0", "NaN", "1e-5"];
    let commands: Vec<char> = "MmLlHhVvCcSsQqTtAaZz".chars().collect();
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(5_000, |rounds| rounds.parse().unwrap());
    let mut random = fastrand::Rng::with_seed(5);
    let mut accepted = 0;
    for _ in 0..rounds {
        let mut text: Vec<char> = random.choice(seeds).unwrap().chars().collect();
        for _ in 0..random.usize(1..5) {
            let start = random.usize(..=text.len());
            let end = (start + random.usize(..6)).min(text.len());
            let replacement = match random.u8(..4) {
                0 => vec![],
                1 => vec![*random.choice(&commands).unwrap()],
                2 => text[start..end].repeat(random.usize(2..9)),
                _ => random.choice(words).unwrap().chars().collect(),
            };
            text.splice(start..end, replacement);
        }
        let data: String = text.iter().collect();
        match parse(&data, Affine::IDENTITY) {
            Ok(subpaths) => {
                accepted += 1;
                for subpath in subpaths {
                    assert!((2..2_000).contains(&subpath.points.len()), "{data}");
                    assert!(subpath.boundary().all(|segment| segment.is_finite()), "{data}");
                }
            }
            Err(failure) => {
                assert!(failure.code.as_str().starts_with("SVG"), "{data}");
                let offset = failure.details.get("offset").and_then(|offset| offset.as_u64());
                assert!(offset.unwrap_or(0) <= text.len() as u64, "{data}");
            }
        }
    }
    assert!(accepted > rounds / 20, "only {accepted} mutants were valid");
}
