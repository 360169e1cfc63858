//! A running `railspec serve`, and its clients. The benchmark of the server uses this too.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use ureq::Agent;

/// It is killed, as by `kill -9`, when it is dropped.
pub struct Server {
    pub process: Child,
    pub address: String,
    pub host_key: String,
}

impl Server {
    pub fn start(folder: &Path, title: &str) -> Server {
        let mut command = Command::new(env!("CARGO_BIN_EXE_railspec"));
        command.args(["serve", title, "--port", "0", "--games", "games"]).current_dir(folder);
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut link = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut link).unwrap();
        let (address, key) = link.trim().split_once('#').expect("it prints its link");
        Server { process, address: address.into(), host_key: key.into() }
    }

    pub fn client(&self, token: &str) -> Client {
        let agent = Agent::config_builder().http_status_as_error(false).proxy(None).build().into();
        Client { agent, address: self.address.clone(), token: token.into() }
    }

    /// The host at a game that an order begins.
    pub fn begin(&self, order: Value) -> Client {
        let id = self.client(&self.host_key).ok("order", order);
        self.client(&format!("{}/{}", self.host_key, id.as_str().unwrap()))
    }

    /// The players at the host's game.
    pub fn seats(&self, host: &Client) -> Vec<Client> {
        let keys = host.standing(None)["host"]["links"]["seats"].take();
        keys.as_array().unwrap().iter().map(|key| self.client(key.as_str().unwrap())).collect()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

pub struct Client {
    pub agent: Agent,
    pub address: String,
    pub token: String,
}

impl Client {
    /// The status and the text of the answer.
    pub fn post(&self, path: &str, headers: &[(&str, &str)], body: &str) -> (u16, String) {
        let request = self.agent.post(format!("{}{path}", self.address));
        let request = request.header("authorization", format!("Bearer {}", self.token));
        let request = headers.iter().fold(request, |request, &(name, value)| request.header(name, value));
        let mut response = request.send(body).unwrap();
        (response.status().as_u16(), response.body_mut().read_to_string().unwrap())
    }

    pub fn ok(&self, path: &str, body: Value) -> Value {
        let (_, text) = self.post(path, &[], &body.to_string());
        let mut reply: Value = serde_json::from_str(&text).unwrap();
        reply.get_mut("ok").unwrap_or_else(|| panic!("{text}")).take()
    }

    /// With the version that has been seen, it waits for the next.
    pub fn standing(&self, seen: Option<&Value>) -> Value {
        let seen = seen.map(|standing| ("railspec-seen", standing["version"].as_str().unwrap()));
        let (_, text) = self.post("standing", seen.as_slice(), &json!({}).to_string());
        serde_json::from_str::<Value>(&text).unwrap()["ok"].take()
    }
}
