//! A program that makes calls.

use railspec_compiler::TitleSource;
use railspec_compiler::internal::compile_to_play;
use railspec_engine::frontend::Session;
use railspec_engine::model::Title;
use railspec_engine::{Family, Rules, boom};
use serde_json::{Value, from_str, json};

pub struct Client<'t>(pub Box<dyn FnMut(&str) -> String + 't>);

impl<'t> Client<'t> {
    pub fn new(title: &'t Title) -> Self {
        let (mut eighteen, mut boom) = (Session::<Rules>::new(title), Session::<boom::Rules>::new(title));
        Client(Box::new(move |call| match title.settings.family {
            Family::Eighteen => eighteen.reply(call),
            Family::Boom => boom.reply(call),
        }))
    }

    pub fn started(title: &'t Title, position: Value) -> Self {
        let mut client = Client::new(title);
        client.ask(
            json!({ "call": "start", "setup": { "players": ["Ann", "Bob", "Cy"], "seed": 1, "position": position } }),
        );
        client
    }

    pub fn reply(&mut self, call: &Value) -> Value {
        from_str(&self.0(&call.to_string())).unwrap()
    }

    #[track_caller]
    pub fn ask(&mut self, call: Value) -> Value {
        let reply = self.reply(&call);
        reply.get("ok").unwrap_or_else(|| panic!("{reply} to {call}")).clone()
    }

    pub fn get(&mut self, call: &str) -> Value {
        self.ask(json!({ "call": call }))
    }

    #[track_caller]
    pub fn refusal(&mut self, call: Value) -> String {
        let error = &self.reply(&call)["error"];
        format!("{}: {}", error["code"].as_str().unwrap(), error["message"].as_str().unwrap())
    }

    pub fn bot_moves(&mut self, count: usize) {
        for _ in 0..count {
            let action = self.get("suggest");
            self.ask(json!({ "call": "apply", "action": action }));
        }
    }
}

/// A bundled title under its own name, with some more lines.
pub fn variant(name: &str, lines: &str) -> Title {
    let text = format!("title \"{name}\" extends \"{}\" {{}}\n{lines}\n", name.to_lowercase().replace(' ', "-"));
    compile_to_play(&TitleSource::from_texts([("mine.rail", text.as_str())])).into_checked().unwrap().title().clone()
}
