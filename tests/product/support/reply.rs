use base64::Engine;
use serde_json::Value;

/// The result of a tool call, as it came over the wire.
#[derive(Debug, Clone)]
pub struct Reply {
    pub raw: Value,
}

impl Reply {
    pub fn new(response: Value) -> Self {
        assert!(response.get("error").is_none(), "a protocol error: {response}");
        Self { raw: response["result"].clone() }
    }

    pub fn structured(&self) -> &Value {
        &self.raw["structuredContent"]
    }

    pub fn data(&self) -> &Value {
        &self.structured()["data"]
    }

    pub fn error(&self) -> &Value {
        &self.structured()["error"]
    }

    pub fn execution(&self) -> &str {
        self.structured()["execution"].as_str().unwrap()
    }

    /// All warnings, one to a line.
    pub fn warnings(&self) -> String {
        let warnings = self.structured()["warnings"].as_array().unwrap();
        warnings.iter().map(|warning| warning.as_str().unwrap()).collect::<Vec<_>>().join("\n")
    }

    /// The call succeeded, and our scripts wrote to no member that Illustrator lacks.
    #[track_caller]
    pub fn expect_ok(self) -> Self {
        assert!(
            self.raw["isError"] == false && self.structured()["ok"] == true,
            "the call failed: {}",
            self.structured()
        );
        assert!(!self.warnings().contains("so assigning it had no effect"), "{}", self.warnings());
        self
    }

    /// The call is an error with this code and a next step.
    #[track_caller]
    pub fn expect_error(self, code: &str) -> Self {
        assert!(self.raw["isError"] == true && self.error()["code"] == code, "expected {code}: {}", self.structured());
        assert!(self.error()["nextStep"].as_str().is_some_and(|step| !step.is_empty()));
        self
    }

    /// `evaluations`, `bytesSent` or `domAccesses`.
    pub fn cost(&self, measure: &str) -> u64 {
        self.structured()["diagnostics"]["host"][measure].as_u64().unwrap()
    }

    pub fn texts(&self) -> Vec<&str> {
        self.blocks().filter_map(|block| block["text"].as_str()).collect()
    }

    /// The bytes of all text blocks together.
    pub fn text_size(&self) -> usize {
        self.texts().iter().map(|text| text.len()).sum()
    }

    pub fn images(&self) -> Vec<image::RgbaImage> {
        let decode = |data: &str| base64::engine::general_purpose::STANDARD.decode(data).unwrap();
        let encoded = self.blocks().filter_map(|block| block["data"].as_str());
        encoded.map(|data| image::load_from_memory(&decode(data)).unwrap().to_rgba8()).collect()
    }

    fn blocks(&self) -> impl Iterator<Item = &Value> {
        self.raw["content"].as_array().unwrap().iter()
    }
}

/// A box `{x, y, width, height}` is where it should be, within 0.01 pt.
#[track_caller]
pub fn assert_box(actual: &Value, expected: [f64; 4]) {
    let numbers = ["x", "y", "width", "height"].map(|key| actual[key].as_f64().unwrap_or(f64::NAN));
    assert!(numbers.iter().zip(expected).all(|(a, b)| (a - b).abs() < 0.01), "{actual} is not {expected:?}");
}
