use gullin_world::{Problem, Sheet, SourceFile};
use serde_json::{Value, json};

fn sheet(mut fields: Value) -> Result<Sheet, Problem> {
    fields["format_version"] = json!(1);
    Sheet::parse(SourceFile::new("a.sheet", fields.to_string()))
}

#[test]
fn a_cell_answers_to_its_name_or_else_to_its_index() {
    let sheet = sheet(json!({ "grid": { "columns": 2, "rows": 2, "names": ["a", ""] }, "sprites": { "top": [0, 0, 1, 0.5] } })).unwrap();
    assert_eq!(sheet.names().collect::<Vec<_>>(), ["1", "2", "3", "a", "top"]);
    assert_eq!(sheet.sprite("2"), Some([0.0, 0.5, 0.5, 0.5]));
}

#[test]
fn margin_and_spacing_are_taken_out_before_the_cells_are_cut() {
    let grid =
        json!({ "columns": 3, "rows": 2, "size": [32, 16], "margin": [2, 1], "spacing": [2, 2] });
    // Cells are (32 - 4 - 4) / 3 = 8 wide and (16 - 2 - 2) / 2 = 6 tall.
    assert_eq!(
        sheet(json!({ "grid": grid })).unwrap().sprite("5"),
        Some([22.0 / 32.0, 9.0 / 16.0, 8.0 / 32.0, 6.0 / 16.0])
    );
}

#[test]
fn a_sheet_that_cannot_mean_anything_is_refused() {
    let one = json!({ "columns": 1, "rows": 1 });
    for (fields, cause) in [
        (json!({}), "has no sprites"),
        (json!({ "grid": { "columns": 0, "rows": 1 } }), "not 0"),
        (
            json!({ "grid": { "columns": 4_000_000_000_u32, "rows": 4_000_000_000_u32 } }),
            "a grid has 1 to",
        ),
        (
            json!({ "grid": { "columns": 1, "rows": 1, "names": ["a", "b"] } }),
            "2 names for 1 cells",
        ),
        (
            json!({ "grid": { "columns": 2, "rows": 1, "names": ["1"] } }),
            "two cells are called `1`",
        ),
        (
            json!({ "grid": { "columns": 1, "rows": 1, "margin": [1, 1] } }),
            "needs the image's `size`",
        ),
        (
            json!({ "grid": { "columns": 1, "rows": 1, "margin": [4, 0], "size": [8, 8] } }),
            "leave no room",
        ),
        (json!({ "grid": one, "sprites": { "0": [0, 0, 1, 1] } }), "already has this name"),
        (json!({ "sprites": { "a": [0, 0, 16, 16] } }), "as fractions of the image"),
        (json!({ "grid": one, "anchor": "top" }), "`anchor`"),
        (json!({ "grid": one, "anchor": [0.5, 2] }), "`anchor`"),
        (
            json!({ "grid": one, "size": [8, 8], "borders": { "0": [5, 0, 4, 0] } }),
            "wider than the sprite",
        ),
        (
            json!({ "grid": one, "terrains": { "t": { "kind": "blob", "sprites": ["0"] } } }),
            "has 47 sprites, not 1",
        ),
    ] {
        let problem = sheet(fields).unwrap_err();
        assert!(problem.message().contains(cause), "{problem}");
    }
}
