use serde_json::Value;

use super::Object;

/// A list of scalars stays on one line while that line is shorter than this.
const LINE_LIMIT: usize = 96;

/// JSON with its keys in the order they are written, and its scalars already spelt.
pub(crate) enum Node {
    Scalar(String),
    List(Vec<Node>),
    Fields(Vec<(String, Node)>),
}

impl Node {
    /// Numbers in their shortest 32-bit spelling, which always has a point or an exponent.
    pub(crate) fn floats(numbers: &[f32]) -> Self {
        let spell = |number| Self::Scalar(serde_json::to_string(number).unwrap_or_default());
        Self::List(numbers.iter().map(spell).collect())
    }

    /// The fields that are present, in the order given, then `unknown` in sorted order.
    pub(crate) fn fields<const N: usize>(
        known: [(&str, Option<Self>); N],
        unknown: &Object,
    ) -> Self {
        let known = known.into_iter().filter_map(|(key, node)| Some((key.to_owned(), node?)));
        let mut unknown: Vec<_> =
            unknown.iter().map(|(key, value)| (key.clone(), value.into())).collect();
        unknown.sort_by(|(a, _), (b, _)| a.cmp(b));
        Self::Fields(known.chain(unknown).collect())
    }

    /// A free-form object, or nothing if it is empty.
    pub(crate) fn unless_empty(object: &Object) -> Option<Self> {
        (!object.is_empty()).then(|| Self::fields([], object))
    }

    pub(crate) fn to_text(&self) -> String {
        self.to_text_at(0) + "\n"
    }

    /// Its text as a value that is nested this deeply. The first line is not indented.
    pub(crate) fn to_text_at(&self, depth: usize) -> String {
        let mut text = String::new();
        self.write(&mut text, depth);
        text
    }

    fn write(&self, text: &mut String, depth: usize) {
        match self {
            Self::Scalar(scalar) => text.push_str(scalar),
            Self::List(items) => match one_line(items, text) {
                Some(line) => text.push_str(&line),
                None => block(text, depth, ['[', ']'], items.iter().map(|item| (None, item))),
            },
            Self::Fields(fields) if fields.is_empty() => text.push_str("{}"),
            Self::Fields(fields) => {
                block(
                    text,
                    depth,
                    ['{', '}'],
                    fields.iter().map(|(key, node)| (Some(&**key), node)),
                );
            }
        }
    }
}

fn one_line(items: &[Node], text: &str) -> Option<String> {
    let scalars = items.iter().map(|item| match item {
        Node::Scalar(scalar) => Some(scalar.as_str()),
        _ => None,
    });
    let line = format!("[{}]", scalars.collect::<Option<Vec<_>>>()?.join(", "));
    let column = text.rsplit('\n').next()?.len();
    (items.is_empty() || column + line.len() < LINE_LIMIT).then_some(line)
}

fn block<'a>(
    text: &mut String,
    depth: usize,
    [open, close]: [char; 2],
    entries: impl Iterator<Item = (Option<&'a str>, &'a Node)>,
) {
    text.push(open);
    for (index, (key, node)) in entries.enumerate() {
        text.push_str(if index == 0 { "\n" } else { ",\n" });
        text.push_str(&"  ".repeat(depth + 1));
        if let Some(key) = key {
            text.push_str(&format!("{}: ", Value::from(key)));
        }
        node.write(text, depth + 1);
    }
    text.push('\n');
    text.push_str(&"  ".repeat(depth));
    text.push(close);
}

impl From<&Value> for Node {
    fn from(value: &Value) -> Self {
        match value {
            Value::Array(items) => Self::List(items.iter().map(Self::from).collect()),
            Value::Object(fields) => Self::fields([], fields),
            scalar => Self::Scalar(scalar.to_string()),
        }
    }
}

impl From<&str> for Node {
    fn from(text: &str) -> Self {
        (&Value::from(text)).into()
    }
}
