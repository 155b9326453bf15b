/// A JSON list of tool calls. In a new RGB document of 800 x 600 pt, they build the art that every example runs on.
pub const FIXTURE: &str = r##"[
{"tool":"illustrator_execute_task","arguments":{"return_preview":false,"batch":{"operations":[
{"task":"layer_create","params":{"name":"Art"}},
{"task":"element_create","params":{"type":"ellipse","id":"dot1","x":700,"y":480,"width":20,"height":20,"fill":"#757575"}},
{"task":"element_create","params":{"type":"ellipse","id":"dot2","x":730,"y":480,"width":20,"height":20,"fill":"#757575"}},
{"task":"group_create","targets":{"type":"id","ids":["dot1","dot2"]},"params":{"id":"badge"}},
{"task":"element_create","params":{"type":"rect","id":"a","name":"box_a","x":40,"y":40,"width":120,"height":80,"fill":"#e53935"}},
{"task":"element_create","params":{"type":"ellipse","id":"b","name":"disc_b","x":120,"y":90,"width":100,"height":100,"fill":"#1e88e5","stroke":{"r":0,"g":0,"b":0,"width":2}}},
{"task":"element_create","params":{"type":"rect","id":"c","name":"box_c","x":400,"y":220,"width":60,"height":40,"fill":"#43a047"}},
{"task":"element_create","params":{"type":"text","id":"title","name":"title","x":40,"y":300,"contents":"Hello world","fontSize":24}},
{"task":"layer_create","params":{"name":"Notes"}},
{"task":"element_create","params":{"type":"line","id":"rule","name":"rule","x":40,"y":560,"x2":760}},
{"task":"layer_activate","params":{"name":"Art"}},
{"task":"artboard_add","params":{"name":"Spare","activate":false}}
]}}},
{"tool":"illustrator_execute_script","arguments":{"includes":["session","geo_ir"],"read_only":true,"script":
"stashPutIR('waves', irMulti([irPath([[500, 420], [560, 380], [620, 420]]), irPath([[500, 450], [560, 410], [620, 450]])]))"}}
]"##;
