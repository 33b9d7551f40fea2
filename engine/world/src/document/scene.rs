use std::sync::Arc;

use serde_json::Value;

use super::entity::{take, take_object};
use super::streaming::{self, Entities};
use super::{EntityDocument, Origin, migrate, parents};
use crate::json::{self, Fault, Node, Object};
use crate::{Problem, SourceFile, did_you_mean};

/// The scene format that Gullin reads natively and writes. Older ones migrate as they are read.
pub const FORMAT_VERSION: u64 = 10;

const PREFAB_VERSION: u64 = 1;

/// A scene or prefab file at the current format, with everything Gullin does not understand still in it.
#[derive(Clone, Debug)]
pub struct SceneDocument {
    /// In creation order, which breaks ties in the draw order.
    pub entities: Vec<Arc<EntityDocument>>,
    pub(crate) header: Arc<Header>,
}

/// Everything in a scene but its entities.
#[derive(Debug)]
pub(crate) struct Header {
    pub(crate) origin: Origin,
    pub(crate) is_prefab: bool,
    name: Option<String>,
    editor: Object,
    unknown_in_metadata: Object,
    unknown: Object,
    migration: Option<Migration>,
}

#[derive(Debug)]
struct Migration {
    from: u64,
    notes: Vec<Problem>,
}

impl SceneDocument {
    /// Reads a scene of any format from 1 to [`FORMAT_VERSION`].
    pub fn parse(file: SourceFile) -> Result<Self, Problem> {
        Self::read(file, false)
    }

    /// Reads a prefab if the file's name says that it is one, and otherwise a scene.
    pub fn parse_by_name(file: SourceFile) -> Result<Self, Problem> {
        match crate::FileKind::of(file.name()) {
            Some(crate::FileKind::Prefab) => Self::parse_prefab(file),
            _ => Self::parse(file),
        }
    }

    /// Reads a prefab: a scene with a format number of its own, and exactly one root.
    pub fn parse_prefab(file: SourceFile) -> Result<Self, Problem> {
        let prefab = Self::read(file, true)?;
        let origin = &prefab.header.origin;
        let mut roots = prefab.entities.iter().filter(|entity| entity.parent.is_none());
        match (roots.next(), roots.next()) {
            (Some(_), None) => Ok(()),
            (Some(root), Some(second)) => Err(Problem::invalid(format!(
                "a prefab has one root, and `{}` is a second",
                second.id
            ))
            .at(origin.in_entity(&second.id, &["id"]))
            .help(format!("give it `\"parent\": \"{}\"`", root.id))),
            (None, _) => {
                Err(origin.problem(&Fault::new(&["entities"], "a prefab needs an entity")))
            }
        }
        .map(|()| prefab.clone())
    }

    /// The name of its file, which is what scripts call it.
    pub fn name(&self) -> &str {
        self.header.origin.file.name().rsplit(['/', '\\']).next().unwrap_or_default()
    }

    /// Whether two file names are of the same scene. A name may be written with or without `.json`.
    pub fn names_agree(a: &str, b: &str) -> bool {
        a.trim_end_matches(".json") == b.trim_end_matches(".json")
    }

    fn read(file: SourceFile, is_prefab: bool) -> Result<Self, Problem> {
        json::require_within_limits(&file)?;
        let origin = Origin::new(file);
        let current = if is_prefab { PREFAB_VERSION } else { FORMAT_VERSION };
        let (entities, mut fields, migration) = match streaming::read(origin.file.text(), current) {
            Some((entities, fields)) => (entities, fields, None),
            None => read_through_a_tree(&origin, is_prefab)?,
        };
        // These other kinds of file also have `"format_version": 1`, and migrating one as a scene
        // would ruin it.
        let others = [
            ("grid", "sheet"),
            ("sprites", "sheet"),
            ("borders", "sheet"),
            ("values", "profile"),
            ("tiles", "tile set"),
            ("actions", "list of actions"),
        ];
        if let Some((key, kind)) =
            others.iter().find(|(key, _)| entities.is_empty() && fields.contains_key(*key))
        {
            return Err(Problem::invalid(format!("this is a {kind}, and not a scene"))
                .at(origin.place(&[key]))
                .help("only scenes have more than one format; `gullin check` validates any kind of file"));
        }
        parents(&entities.iter().map(|entity| &**entity).collect::<Vec<_>>(), &origin)?;

        let mut metadata =
            take_object(&mut fields, "metadata").map_err(|fault| origin.problem(&fault))?;
        let in_metadata = |fault: Fault| origin.problem(&fault.under("metadata"));
        let name = take(&mut metadata, "name").map_err(in_metadata)?;
        let editor = take_object(&mut metadata, "editor").map_err(in_metadata)?;
        let header = Header {
            origin,
            is_prefab,
            name,
            editor,
            unknown_in_metadata: metadata,
            unknown: fields,
            migration,
        };
        Ok(Self { entities, header: Arc::new(header) })
    }

    /// The scene in canonical form. Parsing that and saving it again gives the same bytes.
    pub fn to_canonical(&self) -> String {
        let mut entities: Vec<_> = self.entities.iter().collect();
        entities.sort_by_key(|entity| &entity.id);
        self.text_of(entities)
    }

    /// The scene laid out as in canonical form, but with its entities in the order that they have.
    pub fn to_text_in_list_order(&self) -> String {
        self.text_of(self.entities.iter().collect())
    }

    /// The ids of two entities that sorting by id would swap, if their order could matter to the game.
    pub fn pair_that_sorting_would_swap(&self) -> Option<[&str; 2]> {
        let mut uses_of_name = std::collections::BTreeMap::<_, u32>::new();
        for name in self.entities.iter().filter_map(|entity| entity.name.as_ref()) {
            *uses_of_name.entry(name).or_default() += 1;
        }
        let has_place_in_order = |entity: &EntityDocument| {
            // A scene has one of each of these.
            let is_unique = |key: &String| key == "sindri.camera" || key == "sindri.environment";
            entity.prefab.is_some()
                || entity.parent.is_some()
                || entity.name.as_ref().is_some_and(|name| uses_of_name[name] > 1)
                || !entity.components.keys().all(is_unique)
        };
        let ordered = self.entities.iter().filter(|entity| has_place_in_order(entity));
        let ids: Vec<_> = ordered.map(|entity| entity.id.as_str()).collect();
        ids.array_windows().copied().find(|[first, second]| first > second)
    }

    fn text_of(&self, entities: Vec<&Arc<EntityDocument>>) -> String {
        let header = &self.header;
        let metadata = [
            ("name", header.name.as_deref().map(Node::from)),
            ("editor", Node::unless_empty(&header.editor)),
        ];
        let version = if header.is_prefab { PREFAB_VERSION } else { FORMAT_VERSION };
        let known = [
            ("format_version", Some(Node::from(&Value::from(version)))),
            ("metadata", Some(Node::fields(metadata, &header.unknown_in_metadata))),
            (
                "entities",
                Some(Node::List(entities.into_iter().map(|entity| entity.to_node()).collect())),
            ),
        ];
        Node::fields(known, &header.unknown).to_text()
    }

    /// The file it was read from.
    pub fn file(&self) -> &SourceFile {
        &self.header.origin.file
    }

    /// The input actions that its own entities declare.
    pub fn actions(&self) -> impl Iterator<Item = crate::components::InputAction> {
        let payloads =
            self.entities.iter().filter_map(|entity| entity.components.get("sindri.input.actions"));
        payloads
            .flat_map(crate::json::decode::<crate::components::InputActions>)
            .flat_map(|declared| declared.actions.to_vec())
    }

    /// What migration removed from the scene that its author must now supply elsewhere.
    pub fn migration_notes(&self) -> &[Problem] {
        self.header.migration.as_ref().map_or(&[], |migration| &migration.notes)
    }

    /// The format of its file, if that is an older one.
    pub fn migrated_from(&self) -> Option<u64> {
        self.header.migration.as_ref().map(|migration| migration.from)
    }

    /// A warning for each key outside the components that the format does not have.
    pub(crate) fn unknown_keys(&self) -> Vec<Problem> {
        let origin = &self.header.origin;
        let warn = |key: &str, known: &[&str]| {
            let help = match key {
                "active" | "enabled" => {
                    Some("use `\"disabled\": true` to switch an entity off".to_owned())
                }
                "transform" | "transform_2d" => Some("the key is `transform_3d`".to_owned()),
                _ => did_you_mean(key, known),
            };
            Problem::warning(format!("unknown key `{key}` is kept, but does nothing"))
                .maybe_help(help)
        };
        let top = self.header.unknown.keys().filter(|key| *key != "$schema");
        let top = top.map(|key| warn(key, &["metadata", "entities"]).at(origin.place(&[key])));
        let inner = self.entities.iter().flat_map(|entity| {
            let own =
                entity.unknown.keys().map(|key| (warn(key, &EntityDocument::KEYS), vec![&**key]));
            let in_transform = (entity.unknown_in_transform.keys())
                .map(|key| (warn(key, &EntityDocument::TRANSFORM_KEYS), vec!["transform_3d", key]));
            own.chain(in_transform).map(|(problem, path)| {
                problem
                    .about(format!("entity `{}`", entity.id))
                    .at(origin.in_entity(&entity.id, &path))
            })
        });
        top.chain(inner).collect()
    }
}

/// Reads a file through a JSON tree, migrating it if need be. Returns its entities, its other
/// fields, and the migration's notes.
fn read_through_a_tree(
    origin: &Origin,
    is_prefab: bool,
) -> Result<(Entities, Object, Option<Migration>), Problem> {
    let value = json::parse(&origin.file)?;
    let Value::Object(mut fields) = value else {
        return Err(origin.problem(&Fault::new(&[], "a scene must be a JSON object")));
    };
    let version = match fields.remove("format_version") {
        written if !is_prefab => version(written, origin)?,
        Some(written) if json::whole_number(&written) == Some(PREFAB_VERSION) => FORMAT_VERSION,
        _ => {
            let cause = format!("this Gullin reads prefab format {PREFAB_VERSION}");
            return Err(origin.problem(&Fault::new(&["format_version"], cause)));
        }
    };
    let mut entities = match fields.remove("entities") {
        Some(Value::Array(entities)) => entities,
        None => Vec::new(),
        Some(_) => return Err(origin.problem(&Fault::new(&["entities"], "expected a list"))),
    };
    let notes = migrate::run(&mut entities, version, origin)?;

    let read_entity = |(position, value): (usize, Value)| {
        let subject = match value.get("id").and_then(Value::as_str) {
            Some(id) => format!("entity `{id}`"),
            None => format!("entity number {}", position + 1),
        };
        EntityDocument::from_json(value).map(Arc::new).map_err(|fault| {
            let problem = Problem::invalid(fault.message()).about(subject);
            problem.at(origin.place(&fault.under(&position.to_string()).under("entities").path))
        })
    };
    let entities =
        entities.into_iter().enumerate().map(read_entity).collect::<Result<Vec<_>, _>>()?;
    Ok((entities, fields, (version < FORMAT_VERSION).then_some(Migration { from: version, notes })))
}

fn version(value: Option<Value>, origin: &Origin) -> Result<u64, Problem> {
    let (cause, help) = match value.as_ref().map(json::whole_number) {
        Some(Some(version @ 1..=FORMAT_VERSION)) => return Ok(version),
        Some(Some(version)) if version > FORMAT_VERSION => (
            format!(
                "scene format {version} is newer than format {FORMAT_VERSION}, the latest that this Gullin reads"
            ),
            "update Gullin".to_owned(),
        ),
        Some(_) => (
            format!("`format_version` must be a whole number from 1 to {FORMAT_VERSION}"),
            format!("a new scene has `\"format_version\": {FORMAT_VERSION}`"),
        ),
        None => (
            "this file has no `format_version`".to_owned(),
            format!("if it is a new scene, add `\"format_version\": {FORMAT_VERSION}`"),
        ),
    };
    Err(Problem::invalid(cause).at(origin.place(&["format_version"])).help(help))
}
