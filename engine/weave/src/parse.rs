//! From text to rules, `@media` blocks and `@keyframes` blocks.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::block::Block;
use crate::media::Query;
use crate::sheet::Keyframes;
use crate::source::{Source, split_outside_brackets, until_closed};
use crate::{
    Error, ErrorKind, MOST_DECLARATIONS, MOST_NESTING, MOST_VARIABLES, Rule, Selector, Stylesheet,
};

/// Adds the rules in some text to a sheet. `media` holds the queries of the blocks around them.
pub(crate) fn rules(
    sheet: &mut Stylesheet,
    source: &Source,
    mut text: &str,
    media: &[Arc<Query>],
) -> Result<(), Error> {
    while !text.trim().is_empty() {
        text = text.trim_start();
        let at_rule = text.strip_prefix('@').map(|after| {
            let is_past_name = |character: char| !character.is_alphabetic() && character != '-';
            &after[..after.find(is_past_name).unwrap_or(after.len())]
        });
        match at_rule {
            None | Some("media" | "keyframes") => {}
            Some("use") => return Err(source.error(text, ErrorKind::LateImport)),
            Some(name) => return Err(source.error(name, ErrorKind::UnknownAtRule(name.to_owned()))),
        }
        let (head, body, rest) = next_block(source, text)?;
        if let Some(query) = head.strip_prefix("@media") {
            if media.len() == MOST_NESTING {
                return Err(source.error(head, ErrorKind::TooDeep));
            }
            let query = Arc::new(Query::parse(source, query)?);
            rules(sheet, source, body, &[media, &[query]].concat())?;
        } else if let Some(name) = head.strip_prefix("@keyframes") {
            keyframes(sheet, source, name.trim(), body, media)?;
        } else {
            rule(sheet, source, head, body, media)?;
        }
        text = rest;
    }
    Ok(())
}

/// Splits `head { body } rest` into those three.
fn next_block<'a>(source: &Source, text: &'a str) -> Result<(&'a str, &'a str, &'a str), Error> {
    let end = text.find(['{', '}']).unwrap_or(text.len());
    let (head, from_brace) = (text[..end].trim(), &text[end..]);
    match from_brace.strip_prefix('{') {
        Some(inside) => until_closed(inside, ['{', '}'])
            .map(|(body, rest)| (head, body, rest))
            .ok_or_else(|| source.error(&from_brace[..1], ErrorKind::Unclosed)),
        None if head.is_empty() => Err(source.error(from_brace, ErrorKind::StrayBrace)),
        None => Err(source.error(head, ErrorKind::NoBlock)),
    }
}

fn rule(
    sheet: &mut Stylesheet,
    source: &Source,
    head: &str,
    body: &str,
    media: &[Arc<Query>],
) -> Result<(), Error> {
    let mut selectors = Vec::new();
    for written in split_outside_brackets(head, |character| character == ',') {
        selectors.push((Selector::parse(source, written)?, source.locate(written)));
    }
    count_declarations(sheet, selectors.len(), body).map_err(|kind| source.error(head, kind))?;
    let block = Arc::new(Block::parse(source, &Block::heading(head), body, &mut sheet.warnings)?);
    sheet.variable_names.extend(block.variables.iter().map(|(name, _)| name.clone()));
    if sheet.variable_names.len() > MOST_VARIABLES {
        return Err(source.error(head, ErrorKind::TooManyVariables));
    }
    for (selector, location) in selectors {
        sheet.rules.push(Rule { selector, location, media: media.to_vec(), block: block.clone() });
    }
    Ok(())
}

fn keyframes(
    sheet: &mut Stylesheet,
    source: &Source,
    name: &str,
    mut text: &str,
    media: &[Arc<Query>],
) -> Result<(), Error> {
    let mut stops = BTreeMap::<_, Vec<_>>::new();
    let heading = Block::heading(&format!("@keyframes {name}"));
    while !text.trim().is_empty() {
        let (head, body, rest) = next_block(source, text)?;
        count_declarations(sheet, head.split(',').count(), body)
            .map_err(|kind| source.error(head, kind))?;
        let block = Block::parse(source, &heading, body, &mut sheet.warnings)?;
        for written in head.split(',').map(str::trim) {
            let time =
                time_of(written).ok_or_else(|| source.error(written, ErrorKind::BadKeyframe))?;
            for declaration in block.declarations.iter().filter(|one| one.can_mix()) {
                stops.entry(declaration.property).or_default().push((time, declaration.clone()));
            }
        }
        text = rest;
    }
    for values in stops.values_mut() {
        values.sort_by(|(one, _), (other, _)| one.total_cmp(other));
    }
    sheet.keyframes.push(Keyframes { name: name.to_owned(), media: media.to_vec(), stops });
    Ok(())
}

/// Counts the declarations of a block that has this many selectors or times. An empty block counts
/// as having one.
fn count_declarations(sheet: &mut Stylesheet, uses: usize, body: &str) -> Result<(), ErrorKind> {
    let count = uses.saturating_mul(Block::pieces(body).count().max(1));
    sheet.declaration_count = sheet.declaration_count.saturating_add(count);
    if sheet.declaration_count > MOST_DECLARATIONS {
        return Err(ErrorKind::TooManyDeclarations);
    }
    Ok(())
}

/// The time, from 0 to 1, that heads a keyframe.
fn time_of(written: &str) -> Option<f64> {
    match written {
        "from" => Some(0.0),
        "to" => Some(1.0),
        _ => {
            let percent: f64 = written.strip_suffix('%')?.trim().parse().ok()?;
            (0.0..=100.0).contains(&percent).then_some(percent / 100.0)
        }
    }
}
