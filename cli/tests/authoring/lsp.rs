//! The language server, driven as an editor drives it.

use std::collections::HashMap;
use std::io::{BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use ls_types::Uri;
use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use super::Desk;

/// An editor with a new title in the folder `my game`.
struct Editor {
    desk: Desk,
    server: Child,
    output: BufReader<ChildStdout>,
    texts: HashMap<String, String>,
}

impl Editor {
    fn new() -> Editor {
        let desk = Desk::with(&[]);
        desk.succeeds("new game");
        std::fs::rename(desk.path().join("game"), desk.path().join("my game")).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_railspec"));
        let mut server = command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut editor =
            Editor { desk, output: BufReader::new(server.stdout.take().unwrap()), server, texts: HashMap::new() };
        assert_eq!(editor.ask("initialize", json!({ "capabilities": {} }))["capabilities"]["hoverProvider"], true);
        editor.tell("initialized", json!({}));
        editor
    }

    fn uri(&self, file: &str) -> Uri {
        Uri::from_file_path(self.desk.path().join("my game").join(file)).unwrap()
    }

    fn tell(&mut self, method: &str, params: Value) {
        Message::from(Notification::new(method.into(), params)).write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    /// The result, or else the error's code.
    fn ask(&mut self, method: &str, params: Value) -> Value {
        Message::from(Request::new(1.into(), method.into(), params))
            .write(self.server.stdin.as_mut().unwrap())
            .unwrap();
        loop {
            if let Message::Response(response) = Message::read(&mut self.output).unwrap().unwrap() {
                return response.error.map_or(response.result.unwrap_or_default(), |error| error.code.into());
            }
        }
    }

    /// The next diagnostics that are published for a file.
    fn diagnostics(&mut self, file: &str) -> Value {
        loop {
            match Message::read(&mut self.output).unwrap().unwrap() {
                Message::Notification(it) if it.params["uri"] == self.uri(file).as_str() => {
                    return it.params["diagnostics"].clone();
                }
                _ => {}
            }
        }
    }

    /// Gives a file a text that is not saved.
    fn edit(&mut self, file: &str, text: &str) {
        let document = json!({ "uri": self.uri(file), "languageId": "rail", "version": 1, "text": text });
        match self.texts.insert(file.into(), text.into()) {
            None => self.tell("textDocument/didOpen", json!({ "textDocument": document })),
            Some(_) => self.tell(
                "textDocument/didChange",
                json!({ "textDocument": document, "contentChanges": [{ "text": text }] }),
            ),
        }
    }

    /// Asks about the cursor `‸` in a further file of the title.
    fn at(&mut self, method: &str, text: &str) -> Value {
        let before = text.split_once('‸').unwrap().0;
        let position = json!({ "line": before.matches('\n').count(), "character": before.rsplit('\n').next().unwrap().encode_utf16().count() });
        self.edit("more.rail", &text.replace('‸', ""));
        let (document, range) =
            (json!({ "uri": self.uri("more.rail") }), json!({ "start": position, "end": position }));
        let options = json!({ "tabSize": 2, "insertSpaces": true });
        let params = json!({ "textDocument": document, "position": position, "range": range, "context": { "diagnostics": [], "triggerKind": 1 }, "options": options });
        self.ask(&format!("textDocument/{method}"), params)
    }

    fn completions(&mut self, text: &str) -> Vec<String> {
        self.at("completion", text)
            .as_array()
            .unwrap()
            .iter()
            .map(|item| item["label"].as_str().unwrap().into())
            .collect()
    }

    fn quit(mut self) {
        assert_eq!(self.ask("shutdown", Value::Null), Value::Null);
        self.tell("exit", Value::Null);
        assert!(self.server.wait().unwrap().success());
    }
}

fn range(line: u32, from: u32, to: u32) -> Value {
    json!({ "start": { "line": line, "character": from }, "end": { "line": line, "character": to } })
}

#[test]
fn typing_in_one_file_shows_and_clears_problems_in_another() {
    let mut editor = Editor::new();
    let map = editor.desk.read("my game/map.rail");
    editor.edit("map.rail", &map);
    assert_eq!(editor.diagnostics("map.rail"), json!([]));
    editor.edit("map.rail", &map.replace("\"Highcombe\" { city }", ""));
    let found = editor.diagnostics("title.rail");
    assert_eq!((&found[0]["code"], &found[0]["severity"]), (&json!("bad-home"), &json!(1)));
    editor.edit("map.rail", &map);
    assert_eq!(editor.diagnostics("title.rail"), json!([]));
    editor.edit("more.rail", "claim \"Rich\" { source \"Me\"; expect setup.bank == 1 }");
    assert_eq!(editor.diagnostics("more.rail")[0]["code"], "claim-failed");
    editor.quit();
}

#[test]
fn a_misspelt_name_has_a_quick_fix() {
    let mut editor = Editor::new();
    let slips = [
        ("\r\ncompany HR { destination E3 }; option o \"🚂\" { train 2 { cos‸s 70 } }", range(1, 57, 61), "cost"),
        ("rules { lays if company.opera‸tde then 1 else 2 }", range(0, 24, 32), "operated"),
        ("rules { selling any_t‸iem }", range(0, 16, 24), "any_time"),
    ];
    for (text, range, word) in slips {
        let fixes = editor.at("codeAction", text);
        assert_eq!(
            fixes[0]["edit"]["changes"][editor.uri("more.rail").as_str()],
            json!([{ "range": range, "newText": word }])
        );
    }
    editor.quit();
}

#[test]
fn completion_offers_what_fits_the_place() {
    let mut editor = Editor::new();
    for (text, all) in [
        ("train 3 { rusts_on ‸ }", "2 3 4"),
        ("trains\n| id | Rusts On |\n| 2 | ‸ |", "2 3 4"),
        ("rules { selling b‸", "before_or_after before any_time"),
        ("hex B2 { city 20 to ‸ }", "sw w nw ne e se"),
        ("remove companies ‸", "HR ML SC"),
        ("# a comment ‸", ""),
        ("private QT { text \"It ‸\" }", ""),
    ] {
        assert_eq!(editor.completions(text).join(" "), all, "{text}");
    }
    for (text, offered, absent) in [
        ("‸", "trains", "cost"),
        ("train 2 { ‸ }", "rusts_on", "home"),
        ("companies\n| id | ‸ |", "destination", "rusts_on"),
        ("define company.rich no\nrules { may_sell company.‸ }", "rich", "terrain"),
        ("rules { lays if ML.c‸ > 0 then 1 else 2 }", "cash", "lays_left"),
        ("rules { lays count(turn.‸) }", "moves", "cash"),
        ("trigger t { on ‸ }", "turn_end", "HR"),
        ("trigger t { do { ‸ } }", "pay", "rusts_on"),
        ("private QT { power p { ‸ } }", "lay_on", "income"),
        ("example \"E\" { players Ann Bob; step \"S\" { ‸ } }", "Bob", "lays"),
        ("example \"E\" { refuse ML ‸ }", "lays", "expect"),
    ] {
        let words = editor.completions(text);
        assert!(words.contains(&offered.into()) && !words.contains(&absent.into()), "{text}: {words:?}");
    }
    assert_eq!(editor.at("completion", "train 3 { rus‸ }")[0]["textEdit"]["range"], range(0, 10, 13));
    editor.quit();
}

#[test]
fn a_title_of_another_family_has_its_own_words() {
    let mut editor = Editor::new();
    let words = editor.completions("title \"Mine\" extends \"railway-boom\"\n‸");
    assert!(
        words.contains(&"example".into()) && !words.contains(&"companies".into()) && !words.contains(&"market".into())
    );
    editor.quit();
}

#[test]
fn hover_and_definition_tell_what_a_word_is_there() {
    let mut editor = Editor::new();
    for (text, said) in [
        ("train 3 { rus‸ts_on 4 }", "takes this kind out of the game"),
        ("train 3 { rusts_on 4‸ }", "`train 4`\n\n```rail\ncost 280\ncount unlimited\n```"),
        ("train 3 { on_sale_from ‸4 }", "`phase 4`"),
        ("rules { may_sell company.flo‸ated }", "company.floated: yes or no"),
        ("example \"E\" { ML lays 5‸7 on C5 }", "city 20 to 0 3"),
    ] {
        let hover = editor.at("hover", text);
        assert!(hover["contents"]["value"].as_str().is_some_and(|it| it.contains(said)), "{text}: {hover}");
    }
    assert_eq!(editor.at("hover", "train 3 { extra_towns 4‸ }"), Value::Null);
    let line = editor.desk.read("my game/map.rail").lines().position(|line| line.contains("Eastley")).unwrap();
    let found = editor.at("definition", "company HR { destination E‸3 }");
    assert_eq!(found, json!([{ "uri": editor.uri("map.rail"), "range": range(line as u32, 2, 4) }]));
    let found = editor.at("definition", "remove ending ba‸nk");
    let library =
        std::fs::read_to_string(found[0]["uri"].as_str().unwrap().parse::<Uri>().unwrap().to_file_path().unwrap())
            .unwrap();
    assert!(
        library
            .lines()
            .nth(found[0]["range"]["start"]["line"].as_u64().unwrap() as usize)
            .unwrap()
            .starts_with("ending bank ")
    );
    editor.quit();
}

#[test]
fn a_file_is_outlined_and_formatted() {
    let mut editor = Editor::new();
    let outline = editor.at("documentSymbol", "‸trains\n| id |\n| 5 |\noption o \"O\" {\n  train 2 { cost 1 }\n}");
    let names =
        [&outline[0], &outline[0]["children"][0], &outline[1], &outline[1]["children"][0]].map(|it| it["name"].clone());
    assert_eq!(names, ["trains", "5", "option o \"O\"", "train 2"]);
    assert_eq!(editor.at("formatting", "‸train 2{}"), json!([{ "range": range(0, 0, 9), "newText": "train 2 {}\n" }]));
    assert_eq!(editor.at("formatting", "‸train 2{"), Value::Null);
    editor.quit();
}

#[test]
fn no_cursor_in_a_half_typed_file_and_no_odd_request_stops_the_server() {
    let mut editor = Editor::new();
    let text = "é { a.b(é, \"x\n}\ntrains.x by\n|é|\n|(|";
    for (at, _) in text.char_indices().step_by(2) {
        for method in ["completion", "hover", "documentSymbol"] {
            let answer = editor.at(method, &format!("{}‸{}", &text[..at], &text[at..]));
            assert!(!answer.is_number(), "{method} at {at}");
        }
    }
    assert_eq!(
        [editor.ask("textDocument/rename", json!({})), editor.ask("textDocument/hover", json!(1))],
        [-32601, -32602]
    );
    editor.quit();
}

fn frame(content: &[u8]) -> Vec<u8> {
    [format!("Content-Length: {}\r\n\r\n", content.len()).as_bytes(), content].concat()
}

fn request(id: u32, method: &str) -> Vec<u8> {
    frame(json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": {} }).to_string().as_bytes())
}

fn notification(method: &str) -> Vec<u8> {
    frame(json!({ "jsonrpc": "2.0", "method": method }).to_string().as_bytes())
}

/// The id and error code of each answer to some frames, and the exit status.
fn answers(frames: &[Vec<u8>]) -> (Value, i32) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_railspec"));
    let mut server = command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    server.stdin.take().unwrap().write_all(&frames.concat()).unwrap();
    let output = server.wait_with_output().unwrap();
    let answer = |frame: &str| {
        let answer: Value = serde_json::from_str(frame.split_once("\r\n\r\n").unwrap().1).unwrap();
        json!([answer["id"], answer["error"]["code"]])
    };
    let printed = String::from_utf8(output.stdout).unwrap();
    (printed.split("Content-Length: ").skip(1).map(answer).collect(), output.status.code().unwrap())
}

#[test]
fn a_bad_message_gets_its_error_and_the_server_goes_on() {
    let padded = |length: usize| frame(format!("[]{}", " ".repeat(length - 2)).as_bytes());
    let bad = [
        (frame(b"{oops"), json!([null, -32700])),
        (frame(br#"{"id": 7, "method": "\ud83d"}"#), json!([null, -32700])),
        (frame(b"\xff"), json!([null, -32700])),
        (frame(&[b'['; 1000]), json!([null, -32700])),
        (b"Content-Length: many\r\n\r\n{}".to_vec(), json!([null, -32700])),
        (frame(br#"{"id": 7, "method": 1}"#), json!([7, -32600])),
        (frame(b"[]"), json!([null, -32600])),
        (padded((16 << 20) + 1), json!([null, -32600])),
        (request(7, "initialize"), json!([7, -32600])),
    ];
    for (message, answer) in bad {
        let frames = [request(1, "initialize"), message, request(2, "shutdown"), notification("exit")];
        assert_eq!(answers(&frames), (json!([[1, null], answer, [2, null]]), 0));
    }
    assert_eq!(answers(&[b"Content-Length: 99999999999\r\n\r\n".to_vec()]), (json!([[null, -32600]]), 1));
}

#[test]
fn requests_are_refused_before_initialize_and_after_shutdown() {
    let (hover, saved) = ("textDocument/hover", notification("textDocument/didSave"));
    let frames = [
        request(1, hover),
        request(2, "initialize"),
        request(3, "shutdown"),
        saved,
        request(4, hover),
        notification("exit"),
    ];
    assert_eq!(answers(&frames), (json!([[1, -32002], [2, null], [3, null], [4, -32600]]), 0));
    assert_eq!(answers(&[request(1, "initialize"), notification("exit")]), (json!([[1, null]]), 1));
}

#[test]
fn a_byte_order_mark_is_no_error_and_counts_as_a_character() {
    let mut editor = Editor::new();
    editor.edit("more.rail", "\u{feff}train 2 { reach 2 }");
    assert_eq!(editor.diagnostics("more.rail"), json!([]));
    assert_eq!(editor.at("hover", "\u{feff}train 2 { re‸ach 2 }")["range"], range(0, 11, 16));
    assert_eq!(editor.at("formatting", "\u{feff}‸train 2 {}\n"), json!([]));
    editor.quit();
}

#[test]
fn a_uri_is_understood_though_the_editor_has_not_escaped_it() {
    let mut editor = Editor::new();
    let uri = editor.uri("é [2].rail").as_str().replace("%20", " ").replace("%5B2%5D", "[2]").replace("%C3%A9", "é");
    let document = json!({ "uri": uri, "languageId": "rail", "version": 1, "text": "train 2 { cots 1 }" });
    editor.tell("textDocument/didOpen", json!({ "textDocument": document }));
    assert_eq!(editor.diagnostics("é [2].rail")[0]["code"], "unknown-field");
    editor.quit();
}
