//! From text to a tree. There is always a tree, however broken the text.

pub(crate) mod ast;
mod lexer;
mod parser;
mod token;

pub(crate) use parser::{parse_expression, parse_file, parse_statements};
