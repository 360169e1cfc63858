//! A JSON document that remembers what has been read of it, so that nothing can be left out unnoticed.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use railspec_engine::limits;
use serde_json::Value;

/// Makes `20.0` the number 20, as it is in JavaScript.
pub(super) fn drop_zero_decimals(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(drop_zero_decimals),
        Value::Object(fields) => fields.values_mut().for_each(drop_zero_decimals),
        _ => match value.as_f64() {
            Some(number) if number.fract() == 0.0 && number.abs() <= limits::NUMBER as f64 => {
                *value = (number as i64).into()
            }
            _ => {}
        },
    }
}

/// Values are known by their addresses.
#[derive(Default)]
pub(super) struct Ledger {
    /// The values that have been understood, with all that is in them.
    taken: RefCell<HashSet<usize>>,
    /// The lists and objects that have been looked into, each with the keys that were sought there in vain.
    opened: RefCell<HashMap<usize, Vec<&'static str>>>,
}

fn address(value: &Value) -> usize {
    std::ptr::from_ref(value).addr()
}

impl Ledger {
    pub(super) fn root<'a>(&'a self, value: &'a Value) -> Node<'a> {
        Node { value, ledger: self }
    }

    pub(super) fn is_taken(&self, value: &Value) -> bool {
        self.taken.borrow().contains(&address(value))
    }

    /// The keys that were missed in a value, if it has been looked into.
    pub(super) fn missed_in(&self, value: &Value) -> Option<Vec<&'static str>> {
        self.opened.borrow().get(&address(value)).cloned()
    }
}

/// A value of the document. What is absent is `null`, and a value of the wrong type stays unread.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    /// To look at this does not count as reading it.
    pub(super) value: &'a Value,
    ledger: &'a Ledger,
}

impl<'a> Node<'a> {
    fn open(self, missed: Option<&'static str>) {
        self.ledger.opened.borrow_mut().entry(address(self.value)).or_default().extend(missed);
    }

    fn taking<T>(self, read: Option<T>) -> Option<T> {
        read.inspect(|_| self.take())
    }

    pub(super) fn take(self) {
        self.ledger.taken.borrow_mut().insert(address(self.value));
    }

    pub(super) fn exists(self) -> bool {
        !self.value.is_null()
    }

    pub(super) fn or(self, other: Node<'a>) -> Node<'a> {
        if self.exists() { self } else { other }
    }

    pub(super) fn get(self, key: &'static str) -> Node<'a> {
        let value = &self.value[key];
        if self.value.is_object() {
            self.open(value.is_null().then_some(key));
        }
        Node { value, ..self }
    }

    pub(super) fn entries(self) -> Vec<(&'a str, Node<'a>)> {
        let entries = self.value.as_object().inspect(|_| self.open(None)).into_iter().flatten();
        entries.map(|(key, value)| (key.as_str(), Node { value, ..self })).collect()
    }

    /// The members of a list. Anything else is a list of one.
    pub(super) fn items(self) -> Vec<Node<'a>> {
        match self.value {
            Value::Array(items) => {
                self.open(None);
                items.iter().map(|value| Node { value, ..self }).collect()
            }
            Value::Null => Vec::new(),
            _ => vec![self],
        }
    }

    /// The members of a list that are objects.
    pub(super) fn objects(self) -> Vec<Node<'a>> {
        self.items().into_iter().filter(|item| item.value.is_object()).collect()
    }

    /// A string, or a number as one.
    pub(super) fn text(self) -> Option<String> {
        self.taking(match self.value {
            Value::String(text) => Some(text.trim().into()),
            Value::Number(number) => Some(number.to_string()),
            _ => None,
        })
    }

    /// The same, unless it is blank.
    pub(super) fn words(self) -> Option<String> {
        self.text().filter(|text| !text.is_empty())
    }

    pub(super) fn texts(self) -> Vec<String> {
        self.items().into_iter().filter_map(Node::words).collect()
    }

    /// A whole number that a title can hold, even if it is written as a string.
    pub(super) fn number(self) -> Option<i64> {
        let number = self.value.as_f64().or_else(|| self.value.as_str()?.trim().parse().ok());
        let fits = |number: &f64| number.fract() == 0.0 && (0.0..=limits::NUMBER as f64).contains(number);
        self.taking(number.filter(fits).map(|number| number as i64))
    }

    pub(super) fn real(self) -> Option<f64> {
        self.taking(self.value.as_f64())
    }

    pub(super) fn flag(self) -> bool {
        self.taking(self.value.as_bool()).unwrap_or(false)
    }
}
