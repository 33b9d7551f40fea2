//! Checking a project's sprite shader, with no GPU.

mod call;
mod cost;
mod loops;
mod outline;
mod range;

use gullin_frame::Shader;
use naga::front::wgsl::parse_str;
use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{AddressSpace, Module, Scalar, Span, TypeInner, VectorSize};

use crate::{Problem, SourceFile};

/// WGSL that stands in for the renderer's own, so that an author's shader can be compiled without
/// it.
const CALLER: &str = "
fn sample_sprite(uv: vec2<f32>) -> vec4<f32> { return uv.xyxy; }
fn sprite_texel_size() -> vec2<f32> { return vec2<f32>(); }
@fragment
fn sindri_main() -> @location(0) vec4<f32> { return sprite_shader(SpriteShaderInput()); }
";

const SIGNATURE: &str =
    "write `fn sprite_shader(input: SpriteShaderInput) -> vec4<f32> { return input.color; }`";

/// Checks a sprite shader. The author's text comes first in what is compiled, so positions in
/// errors need no adjusting.
pub fn check_shader(file: &SourceFile) -> Result<Shader, Problem> {
    let text = file.text();
    let own_place = |spans: &[Span]| {
        let mut ranges = spans.iter().filter_map(|span| span.to_range());
        ranges.find(|range| range.end <= text.len()).map(|range| file.place(range))
    };
    let problem = |message: String, spans: Vec<Span>| {
        let own = own_place(&spans);
        let is_contract = own.is_none();
        Problem::invalid(message)
            .with_code("shader")
            .at(own.unwrap_or_else(|| file.whole()))
            .maybe_help(is_contract.then_some(SIGNATURE))
    };
    if let Err((cause, bytes)) = outline::check(text) {
        return Err(Problem::invalid(cause.to_string())
            .with_code("shader")
            .at(file.place(bytes))
            .help("split it up, or work it out in a loop"));
    }
    // Parsing the author's text alone gives a better message for an unclosed brace, which would
    // otherwise swallow the engine's text.
    let alone = parse_str(text).err().filter(|error| error.message().starts_with("expected"));
    let module = alone
        .map_or_else(|| parse_str(&[text, "\n", Shader::CONTRACT, CALLER].concat()), Err)
        .map_err(|error| {
            let message = match error.message() {
                unknown
                    if unknown.contains("`sprite_shader`")
                        && unknown.starts_with("no definition") =>
                {
                    "this file has no `fn sprite_shader`"
                }
                message => message,
            };
            error.notes().fold(
                problem(message.to_owned(), error.labels().map(|(span, _)| span).collect()),
                Problem::note,
            )
        })?;
    if let Some(span) = wrong_signature(&module) {
        return Err(problem("`sprite_shader` has the wrong signature".to_owned(), vec![span])
            .help(SIGNATURE));
    }
    let info = Validator::new(ValidationFlags::all(), Capabilities::empty())
        .validate(&module)
        .map_err(|error| {
            let causes =
                std::iter::successors(Some(error.as_inner() as &dyn std::error::Error), |cause| {
                    cause.source()
                });
            // The last span is the narrowest.
            let mut spans: Vec<_> = error.spans().map(|(span, _)| *span).collect();
            spans.reverse();
            problem(causes.last().map(ToString::to_string).unwrap_or_default(), spans)
        })?;
    if let Some((message, span)) = forbidden_declaration(&module, text) {
        return Err(problem(message, vec![span]));
    }
    let operations = cost::operations(&module, &info).map_err(|(excess, spans)| {
        Problem::invalid(excess.to_string())
            .with_code("shader")
            .at(own_place(&spans).unwrap_or_else(|| file.whole()))
            .help(excess.help())
    })?;
    Ok(Shader { source: text.to_owned(), operations })
}

fn wrong_signature(module: &Module) -> Option<Span> {
    let (handle, function) = module
        .functions
        .iter()
        .find(|(_, function)| function.name.as_deref() == Some("sprite_shader"))?;
    let takes = function.arguments.iter().map(|argument| module.types[argument.ty].name.as_deref());
    let colour = TypeInner::Vector { size: VectorSize::Quad, scalar: Scalar::F32 };
    let gives_colour =
        function.result.as_ref().is_some_and(|result| module.types[result.ty].inner == colour);
    (!takes.eq([Some("SpriteShaderInput")]) || !gives_colour)
        .then(|| module.functions.get_span(handle))
}

/// Finds a declaration that is valid WGSL but that only the engine may make, such as a binding or
/// an entry point.
fn forbidden_declaration(module: &Module, text: &str) -> Option<(String, Span)> {
    let at = |word: &str| {
        text.find(word).map(|start| Span::new(start as u32, (start + word.len()) as u32))
    };
    let bound = module
        .global_variables
        .iter()
        .find(|(_, variable)| variable.space != AddressSpace::Private);
    let functions = module.functions.iter().map(|(_, function)| &function.name);
    let names = functions
        .chain(module.constants.iter().map(|(_, constant)| &constant.name))
        .chain(module.global_variables.iter().map(|(_, variable)| &variable.name));
    let reserved = names
        .chain(module.types.iter().map(|(_, ty)| &ty.name))
        .flatten()
        .find(|name| name.starts_with(Shader::RESERVED));
    if let Some((handle, _)) = bound {
        return Some((
            "a sprite shader cannot bind anything: it has its sprite's texture and four `params`"
                .to_owned(),
            module.global_variables.get_span(handle),
        ));
    }
    if let Some(line) = text.lines().map(str::trim).find(|line| line.starts_with("enable ")) {
        return Some((
            "not every adapter has an extension, so none can be enabled".to_owned(),
            at(line)?,
        ));
    }
    if let Some((handle, _)) = module.overrides.iter().next() {
        return Some((
            "nothing can set an `override`; use a `const`".to_owned(),
            module.overrides.get_span(handle),
        ));
    }
    if let Some(entry) = module.entry_points.iter().find(|entry| entry.name != "sindri_main") {
        return Some((
            "a sprite shader has no entry points of its own".to_owned(),
            at(&entry.name)?,
        ));
    }
    Some((format!("names that start with `{}` are the engine's", Shader::RESERVED), at(reserved?)?))
}
