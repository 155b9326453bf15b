/// A JSON list of operations. In a new RGB document of 800 x 600 pt, it builds the art that every example runs on.
pub const FIXTURE: &str = r##"[
{"task":"layer_create","params":{"name":"Art"}},
{"task":"element_create","params":{"type":"rect","id":"a","name":"box_a","x":40,"y":40,"width":120,"height":80,"fill":"#e53935"}},
{"task":"element_create","params":{"type":"ellipse","id":"b","name":"disc_b","x":120,"y":90,"width":100,"height":100,"fill":"#1e88e5","stroke":{"r":0,"g":0,"b":0,"width":2}}},
{"task":"element_create","params":{"type":"rect","id":"c","name":"box_c","x":400,"y":220,"width":60,"height":40,"fill":"#43a047"}},
{"task":"element_create","params":{"type":"text","id":"title","name":"title","x":40,"y":300,"contents":"Hello world","fontSize":24}},
{"task":"layer_create","params":{"name":"Notes"}},
{"task":"element_create","params":{"type":"line","id":"rule","name":"rule","x":40,"y":560,"x2":760}},
{"task":"layer_activate","params":{"name":"Art"}}
]"##;
