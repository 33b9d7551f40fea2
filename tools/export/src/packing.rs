//! Putting a WebAssembly module's functions in the order that compresses best.
//!
//! gzip finds a repeat only within 32 KB. The copies of one generic function are nearly alike, so
//! sorting by name brings them within its reach. wasm-bindgen sorts by size, which scatters them.

use std::cmp::Reverse;

use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Operator,
    Parser, Payload, TypeRef,
};

/// A call to one of the first 16,384 functions takes a byte less than a call to any other. This many
/// of the functions that are called most go first, so that they are among those.
const MOST_CALLED: usize = 256;

/// A module's functions in a new order.
struct Order {
    /// How many functions are imported. They come first, and stay as they are.
    imported: u32,
    /// The module's own functions in their new order, each as its old position among them.
    old_positions: Vec<usize>,
    new_positions: Vec<u32>,
}

#[derive(Default)]
struct Function<'a> {
    name: &'a str,
    size: usize,
    calls: u32,
}

/// The same module with its functions reordered, and without their names.
pub(crate) fn packed(module: &[u8]) -> Result<Vec<u8>, Error> {
    let mut packed = Module::new();
    Order::of(module)?.parse_core_module(&mut packed, Parser::new(0), module)?;
    Ok(packed.finish())
}

impl Order {
    fn of(module: &[u8]) -> Result<Self, Error> {
        let (imported, functions) = functions_of(module)?;
        let mut old_positions: Vec<_> = (0..functions.len()).collect();
        old_positions.sort_by_key(|&at| Reverse(functions[at].calls));
        let (most_called, others) = old_positions.split_at_mut(MOST_CALLED.min(functions.len()));
        for group in [most_called, others] {
            group.sort_by_key(|&at| (functions[at].name, functions[at].size, at));
        }
        let mut new_positions = vec![0; functions.len()];
        for (new, &old) in (0..).zip(&old_positions) {
            new_positions[old] = new;
        }
        Ok(Self { imported, old_positions, new_positions })
    }
}

/// How many functions a module imports, and its own.
fn functions_of(module: &[u8]) -> Result<(u32, Vec<Function<'_>>), Error> {
    let (mut imported, mut all, mut next) = (0, Vec::<Function<'_>>::new(), 0);
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    imported += usize::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::FunctionSection(own) => {
                all.resize_with(imported + own.count() as usize, Function::default);
                next = imported;
            }
            Payload::CodeSectionEntry(body) => {
                all[next].size = body.range().len();
                next += 1;
                for operator in body.get_operators_reader()? {
                    if let Operator::Call { function_index } = operator? {
                        all[function_index as usize].calls += 1;
                    }
                }
            }
            Payload::CustomSection(section) => {
                let KnownCustom::Name(names) = section.as_known() else { continue };
                for names in names {
                    let Name::Function(names) = names? else { continue };
                    for naming in names {
                        let naming = naming?;
                        // Each copy of a generic function has a hash of its own at the end.
                        let name =
                            naming.name.rsplit_once("::h").map_or(naming.name, |(name, _)| name);
                        all[naming.index as usize].name = name;
                    }
                }
            }
            _ => {}
        }
    }
    Ok((imported as u32, all.split_off(imported)))
}

impl Reencode for Order {
    type Error = std::convert::Infallible;

    fn function_index(&mut self, index: u32) -> Result<u32, Error> {
        let own = index.checked_sub(self.imported);
        Ok(own.map_or(index, |own| self.imported + self.new_positions[own as usize]))
    }

    fn parse_function_section(
        &mut self,
        written: &mut FunctionSection,
        section: FunctionSectionReader<'_>,
    ) -> Result<(), Error> {
        let types = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        for &old in &self.old_positions {
            written.function(types[old]);
        }
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        written: &mut CodeSection,
        section: CodeSectionReader<'_>,
    ) -> Result<(), Error> {
        let bodies = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        for old in self.old_positions.clone() {
            self.parse_function_body(written, bodies[old].clone())?;
        }
        Ok(())
    }

    fn parse_custom_section(
        &mut self,
        _: &mut Module,
        _: CustomSectionReader<'_>,
    ) -> Result<(), Error> {
        Ok(())
    }
}
