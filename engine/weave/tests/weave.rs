//! Parsing, matching and the cascade, on a tree of plain data.

use std::sync::Arc;

use gullin_weave::{
    Cascade, Error, Matcher, Motion, Property, Siblings, State, Style, Stylesheet, Tree, Value,
};

const SCREEN: [f32; 2] = [400.0, 200.0];

/// Each element is its parent's position, and words: a name, `#id`, `.class` or `:hover`.
struct Elements(Vec<(Option<usize>, &'static str)>);

impl Elements {
    fn has(&self, element: usize, word: &str) -> bool {
        self.0[element].1.split(' ').any(|own| own == word)
    }
}

impl Tree for Elements {
    type Element = usize;

    fn parent(&self, element: usize) -> Option<usize> {
        self.0[element].0
    }

    fn siblings(&self, element: usize) -> Siblings<usize> {
        let is_sibling = |other: &usize| self.parent(*other) == self.parent(element);
        Siblings {
            before: (0..element).filter(is_sibling).count(),
            after: (element + 1..self.0.len()).filter(is_sibling).count(),
            previous: (0..element).rfind(is_sibling),
        }
    }

    fn has_name(&self, element: usize, name: &str) -> bool {
        self.has(element, name)
    }

    fn has_id(&self, element: usize, id: &str) -> bool {
        self.has(element, &format!("#{id}"))
    }

    fn has_class(&self, element: usize, class: &str) -> bool {
        self.has(element, &format!(".{class}"))
    }

    fn has_state(&self, element: usize, state: State) -> bool {
        self.has(element, &format!(":{state:?}").to_lowercase())
    }
}

fn menu() -> Elements {
    Elements(vec![
        (None, "layout #menu .panel"),
        (Some(0), "button #play .big :hover"),
        (Some(1), "text sindri.ui.text"),
        (Some(0), "button #2nd :disabled"),
        (Some(0), "toggle .größe :checked"),
        (Some(0), "button :active"),
    ])
}

fn compose(files: &[(&str, &str)]) -> Result<Stylesheet, Error> {
    let read =
        &mut |id: &str| files.iter().find(|(own, _)| *own == id).map(|(_, text)| Arc::from(*text));
    Stylesheet::compose(files[0].0, read)
}

fn sheet(text: &str) -> Stylesheet {
    compose(&[("a.weave", text)]).unwrap()
}

fn style_in(sheet: &Stylesheet, screen: [f32; 2], element: usize) -> Style {
    let above = menu().parent(element).map(|parent| style_in(sheet, screen, parent));
    Cascade::new(sheet, screen).style(&menu(), element, &above.unwrap_or_default())
}

fn spell(declarations: &[Arc<gullin_weave::Declaration>]) -> String {
    let all: Vec<_> =
        declarations.iter().map(|one| format!("{}: {}", one.property, one.text)).collect();
    all.join("; ")
}

fn computed(text: &str, element: usize) -> String {
    spell(style_in(&sheet(text), SCREEN, element).declarations())
}

fn value(declaration: &str) -> Option<Value> {
    let sheet = sheet(&format!("* {{ {declaration} }}"));
    sheet.rules()[0].declarations().next().unwrap().value().ok().cloned()
}

#[test]
fn each_form_of_selector_matches_the_elements_that_it_should() {
    for (selector, expected) in [
        ("*", &[0, 1, 2, 3, 4, 5][..]),
        ("button", &[1, 3, 5]),
        ("sindri.ui.text", &[2]),
        ("#2nd", &[3]),
        ("#menu#play", &[1]),
        (".größe", &[4]),
        ("button.big#play:hover", &[1]),
        (".panel text", &[2]),
        (".panel > text", &[]),
        (".panel>button>text", &[2]),
        ("button + button", &[3]),
        ("button ~ button", &[3, 5]),
        (":first-child", &[0, 1, 2]),
        (":last-child", &[0, 2, 5]),
        (":only-child:not(:root)", &[2]),
        (".panel > :nth-child(odd)", &[1, 4]),
        (":nth-child(even)", &[3, 5]),
        (":nth-child( -n + 2 ):is(button, toggle)", &[1, 3]),
        (":nth-child(3n+1):where(button)", &[1, 5]),
        (":nth-last-child(2)", &[4]),
        ("button:not(:disabled, .big)", &[5]),
        (":is(.panel > :hover) text", &[2]),
        (":pressed", &[5]),
        (":checked", &[4]),
    ] {
        let (sheet, tree) = (sheet(&format!("{selector} {{}}")), menu());
        let matches = |&element: &usize| {
            Matcher::default().matches(&tree, &sheet.rules()[0].selector, element)
        };
        assert_eq!((0..6).filter(matches).collect::<Vec<_>>(), expected, "{selector}");
    }
}

#[test]
fn a_long_selector_on_a_deep_tree_is_matched_without_trying_every_combination() {
    let tree = Elements((0..500_usize).map(|at| (at.checked_sub(1), "a")).collect());
    let sheet = sheet(&format!("b {}{{}}", "a ".repeat(30)));
    assert!(!Matcher::default().matches(&tree, &sheet.rules()[0].selector, 499));
}

#[test]
fn specificity_counts_ids_then_classes_and_then_names() {
    for (selector, expected) in [
        ("*", [0, 0, 0]),
        (".panel > button:hover text", [0, 2, 2]),
        ("#a:not(.b, #c d)", [2, 0, 1]),
        (":where(#a) :is(b, .c):nth-child(2)", [0, 2, 0]),
    ] {
        assert_eq!(sheet(&format!("{selector} {{}}")).rules()[0].selector.specificity(), expected);
    }
}

#[test]
fn the_most_specific_declaration_wins_and_then_the_latest() {
    let text = "#play { x: 1 } .big.big { x: 2; y: 1 } .big { y: 2; order: 1 } :hover { order: 2; order: 3 }";
    assert_eq!(computed(text, 1), "order: 3; x: 1; y: 1");
    assert_eq!(computed("button, #play { x: 1 } .big { x: 2 }", 1), "x: 1");
}

#[test]
fn only_text_properties_inherit_unless_a_keyword_says_otherwise() {
    let parent = "#play { color: white; font-size: 9px; width: 2px; x: 3px }";
    assert_eq!(computed(parent, 2), "color: white; font-size: 9px");
    let keywords =
        "text { color: initial; font-size: unset; width: inherit; x: unset; y: inherit }";
    assert_eq!(computed(&format!("{parent} {keywords}"), 2), "font-size: 9px; width: 2px");
}

#[test]
fn a_variable_is_filled_in_where_it_is_defined_and_an_undefined_one_removes_its_property() {
    let text = ":root { --a: 1px; --b: calc(var(--a) * 2); color: white } #play { --a: 5px }
        text { x: var(--b); y: var(--no, var(--a)); color: var(--no) } * { width: 1 } text { width: var(--no) }";
    assert_eq!(computed(text, 2), "x: calc(1px * 2); y: 5px");
    assert_eq!(computed("* { --a: var(--b); --b: var(--a, 1); x: var(--a) }", 0), "");
}

#[test]
fn variables_that_double_at_each_step_come_to_an_end() {
    for seed in ["", "1px"] {
        let doubling =
            (0..200).map(|at| format!("--v{:03}: var(--v{at:03})var(--v{at:03});", at + 1));
        let text =
            format!("* {{ --v000: {seed}; {} x: var(--v200) }}", doubling.collect::<String>());
        assert_eq!(computed(&text, 0), if seed.is_empty() { "x: " } else { "" });
    }
}

#[test]
fn shorthands_become_longhands_before_the_cascade() {
    assert_eq!(
        computed("#menu { margin-top: 9 } * { margin: 1 calc(2px + 1px) 3 }", 0),
        "margin-bottom: 3; margin-left: calc(2px + 1px); margin-right: calc(2px + 1px); margin-top: 9"
    );
    for (flex, [grow, shrink, basis]) in [
        ("none", ["0", "0", "auto"]),
        ("auto", ["1", "1", "auto"]),
        ("initial", ["0", "1", "auto"]),
        ("2", ["2", "1", "0"]),
        ("2 3", ["2", "3", "0"]),
        ("9px", ["1", "1", "9px"]),
        ("2 9px", ["2", "1", "9px"]),
        ("2 3 4", ["2", "3", "4"]),
    ] {
        let expected = format!("flex-basis: {basis}; flex-grow: {grow}; flex-shrink: {shrink}");
        assert_eq!(computed(&format!("* {{ flex: {flex} }}"), 0), expected);
    }
}

#[test]
fn a_media_query_holds_by_the_size_of_the_screen() {
    for (query, screen, holds) in [
        ("(min-width: 400px)", [400.0, 200.0], true),
        ("(min-width: 401)", [400.0, 200.0], false),
        ("(max-height: 200px) and (orientation: landscape)", [400.0, 200.0], true),
        ("(orientation: portrait)", [300.0, 300.0], true),
        ("(orientation: landscape)", [300.0, 300.0], false),
        ("(max-width: 10), (min-height: 10)", [300.0, 300.0], true),
    ] {
        let sheet =
            sheet(&format!("@media (min-width: 1) {{ @media {query} {{ * {{ x: 1 }} }} }}"));
        assert_eq!(!style_in(&sheet, screen, 0).is_empty(), holds, "{query}");
    }
}

#[test]
fn a_length_is_in_overlay_units_which_are_half_of_the_height() {
    let resolve = |text: &str| match value(&format!("margin-top: {text}"))? {
        Value::Length(length) => length.resolve(SCREEN, 0.5),
        _ => None,
    };
    for (text, expected) in [
        ("0.3", 0.3),
        ("-50px", -0.5),
        ("25vh", 0.5),
        ("25vw", 1.0),
        ("50%", 0.25),
        ("calc(0.1u + 4px*2)", 0.18),
        ("calc(100%-10px)", 0.4),
        ("calc((10px - -10px) / (2 + 2))", 0.05),
        ("min(90vw, 64px)", 0.64),
        ("max(1px, calc(2 * 5px), 3px)", 0.1),
        ("clamp(30px, 10px, 20px)", 0.3),
        ("calc(0)", 0.0),
    ] {
        assert!((resolve(text).unwrap() - expected).abs() < 1e-6, "{text}");
    }
    let deep = format!("calc({}1px{})", "(".repeat(10_000), ")".repeat(10_000));
    for text in [
        "1em",
        "1u",
        "1PX",
        "inf",
        "calc(1 + 1px)",
        "calc(1px * 1px)",
        "calc(1 / 1px)",
        "calc(1px / 0)",
        "min(1, 1px)",
        "calc(1e3px)",
        "calc(2)",
        "(1px)",
        "clamp(1px, 2px)",
        "1px !important",
        &deep,
    ] {
        assert_eq!(resolve(text), None, "{text:.40}");
    }
}

#[test]
fn colours_tracks_and_placements_are_read_as_the_format_says() {
    for (text, color) in [
        ("#1aF", [17, 170, 255, 255]),
        ("#1af8", [17, 170, 255, 136]),
        ("#102030", [16, 32, 48, 255]),
        ("#10203040", [16, 32, 48, 64]),
        ("transparent", [0; 4]),
    ] {
        assert_eq!(value(&format!("color: {text}")), Some(Value::Color(color)));
    }
    for (text, cells) in [
        ("auto", [0, 1]),
        ("3", [3, 1]),
        ("span 2", [0, 2]),
        ("2 / 5", [2, 3]),
        ("2 / span 4", [2, 4]),
        ("2/auto", [2, 1]),
        ("auto / span 2", [0, 2]),
    ] {
        assert_eq!(value(&format!("grid-row: {text}")), Some(Value::Placement(cells)));
    }
    assert_eq!(
        value("grid-template-rows: repeat(2, 1fr auto) 5px"),
        value("grid-template-rows: 1fr auto 1fr auto 5px")
    );
    for invalid in [
        "color: red",
        "color: #12",
        "color: #ééé",
        "grid-row: 0",
        "grid-row: 3 / 3",
        "grid-row: auto / 3",
        "grid-template-rows: repeat(101, 1fr)",
        "grid-template-rows: minmax(1px, 1fr)",
        "gap: 5%",
        "x: 5%",
        "width: -1px",
        "max-width: none",
        "display: none",
        "box-shadow: inset 1px 1px",
        "box-shadow: 1px 1px -1px",
        "border-radius: calc(1px)",
        "order: 1.5",
        "margin: 1 2 3 4 5",
    ] {
        assert_eq!(value(invalid), None, "{invalid}");
    }
}

#[test]
fn imports_come_first_depth_first_and_only_once() {
    let sheet = compose(&[
        ("ui/a.weave", "@use './b.weave';\n@use \"../c.weave\" ;\n* { x: 1 }"),
        ("ui/b.weave", "@use '../c.weave'; * { x: 2; y: 2 }"),
        ("c.weave", "* { x: 3; y: 3; order: 3 }"),
    ]);
    assert_eq!(spell(style_in(&sheet.unwrap(), SCREEN, 0).declarations()), "order: 3; x: 1; y: 2");
}

#[test]
fn an_error_points_at_its_own_text_whatever_comments_come_before() {
    for (text, at, message) in [
        ("/* é\n */ a /* b */ c", "a /* b */ c", "expected `{`"),
        ("a { x: 1; /**/ y }", "y", "has no `:`"),
        ("a { x: 1", "{", "never closed"),
        ("a {} }", "}", "closes nothing"),
        ("a[b] {}", "[", "cannot have `[`"),
        ("a::before {}", ":", "cannot have `:`"),
        ("a:first-of-type {}", "first-of-type", "not a pseudo-class"),
        ("a:nth-child(2n 1) {}", "2n 1", "not a position"),
        ("a, {}", "", "is missing"),
        ("@media screen { }", "screen", "not supported"),
        ("@media (min-width: 2em) { }", "2em", "not a number"),
        ("@keyframes a { 101% { } }", "101%", "not a point"),
        ("@import 'b';", "import", "not an at-rule"),
        ("/* first */ @use 'a.weave';", "@use 'a.weave';", "not at the very top"),
        ("@use 'b.weave'", "@use 'b.weave'", "malformed"),
        ("@use '../b.weave';", "../b.weave", "leads out"),
        ("@use 'b.weave';", "b.weave", "cannot read `b.weave`"),
        ("@use 'a.weave';", "a.weave", "a.weave -> a.weave"),
    ] {
        let error = compose(&[("a.weave", text)]).unwrap_err();
        assert!(error.to_string().contains(message), "{text}: {error}");
        assert_eq!(&text[error.location.unwrap().span], at, "{text}");
    }
    for nested in [
        ":not(".repeat(5000) + &")".repeat(5000) + "{}",
        "@media (min-width: 1) {".repeat(99) + &"}".repeat(99),
    ] {
        assert!(compose(&[("a.weave", &nested)]).unwrap_err().to_string().contains("nested"));
    }
}

#[test]
fn a_sheet_is_refused_at_the_rule_that_takes_it_past_a_limit() {
    let block = |head: &str, uses: usize| {
        format!("{} {{ {} }}", vec![head; uses].join(","), "x: 1px;".repeat(100))
    };
    let variables = |count| (0..count).map(|at| format!("--v{at}: 1;")).collect::<String>();
    let imported = format!("{} a {{ {} }}", block("a", 500), variables(1000));
    for (allowed, refused, message) in [
        (block("b", 490), block("b", 491), "past 100000 declarations"),
        (
            format!("@keyframes k {{ {} }}", block("to", 490)),
            format!("@keyframes k {{ {} }}", block("to", 491)),
            "past 100000 declarations",
        ),
        (
            format!("b {{ {} }}", variables(1024)),
            format!("b {{ {} }}", variables(1025)),
            "past 1024 different variables",
        ),
    ] {
        let read = |text: &str| {
            compose(&[("a.weave", &format!("@use 'b.weave';\n{text}")), ("b.weave", &imported)])
        };
        assert_eq!(read(&allowed).err(), None);
        let error = read(&refused).unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
        let location = error.location.unwrap();
        assert_eq!((&*location.file, location.line), ("a.weave", 2));
    }
}

#[test]
fn what_does_nothing_is_a_warning_on_its_line() {
    let sheet = sheet(
        "a {\nopacity: 1;\nwidth: red;\ntransition: x;\nflex: var(--f);\nx: var(--no);\ny: var(--no, 1);\nanimation: b 1s }",
    );
    let found: Vec<_> =
        sheet.warnings().iter().map(|one| format!("{} {}", one.location.line, one.kind)).collect();
    assert_eq!(
        found,
        [
            "2 `opacity` is not a property of Weave, so it does nothing",
            "3 `width` cannot be `red`",
            "4 this `transition` is malformed, so it does nothing",
            "5 this `flex` does nothing",
            "6 nothing defines `--no`, so this declaration does nothing",
            "8 there is no `@keyframes b`, so this animation does nothing",
        ]
    );
}

#[test]
fn a_habit_from_css_is_met_with_its_cause() {
    for (declaration, said) in [
        ("animation: a 1s infinte", "`infinte` does nothing"),
        ("animation: a 1s forwards", "`forwards` does nothing"),
        ("animation: a 1s, b 2s", "`b 2s` does nothing"),
        ("transition: x 1s, background-color 1s", "`background-color` is not a property"),
        ("transition: padding 1s", "a shorthand covers nothing"),
        ("font-size: 16", "`16` has no unit"),
        ("line-height: 1.5", "`1.5` has no unit"),
        ("padding: 0 12", "`12` has no unit"),
        ("background: #f00 !important", "has no `!important`"),
        ("width: 10px height: 20px", "end each declaration with `;`"),
        ("display: none", "World.set_active"),
        ("animation: a 1s 2 alternate; transition: all 1s; width: 3.5; flex: 10; order: 99", ""),
    ] {
        let sheet = sheet(&format!("@keyframes a {{}} a {{ {declaration} }}"));
        let spell =
            |one: &gullin_weave::Warning| format!("{} {}", one.kind, one.kind.help().unwrap());
        let found: String = sheet.warnings().iter().map(spell).collect();
        assert!(
            found.contains(said) && found.is_empty() == said.is_empty(),
            "{declaration}: {found}"
        );
    }
}

/// What one property shows at some steps, after the element goes from the style of `#2nd` to that of `#play`.
fn over_time<const N: usize>(text: &str, property: Property, steps: [u64; N]) -> [String; N] {
    let (sheet, mut motion) = (sheet(text), Motion::default());
    let [old, new] = [3, 1].map(|element| style_in(&sheet, SCREEN, element));
    motion.change(&old, &new, 100);
    steps.map(|step| {
        motion.advance(&new, 100 + step);
        let showing = motion.showing(&new, &sheet, SCREEN, 100 + step);
        showing
            .iter()
            .find(|one| one.property == property)
            .map_or("-".to_owned(), |one| one.text.to_string())
    })
}

#[test]
fn a_transition_waits_for_its_delay_and_mixes_only_values_of_one_unit() {
    let x = |from, transition| {
        let text = format!("#2nd {{ {from} }} #play {{ x: 60px; transition: {transition} }}");
        over_time(&text, Property::X, [0, 6, 15, 36])
    };
    assert_eq!(x("x: 0px", "x 500ms linear"), ["0px", "12px", "30px", "60px"]);
    assert_eq!(x("x: 0px", "linear .5s .1s x, all 9s"), ["0px", "0px", "18px", "60px"]);
    assert_eq!(x("x: 0", "all .5s"), ["0", "60px", "60px", "60px"]);
    assert_eq!(x("", "all .5s"), ["60px"; 4]);
    assert_eq!(x("x: 0px", "y .5s"), ["60px"; 4]);
    let colours = "#2nd { tint: black } #play { tint: #ff000000; transition: all 1s linear }";
    assert_eq!(over_time(colours, Property::Tint, [30]), ["#80000080"]);
}

#[test]
fn an_interrupted_transition_starts_from_what_shows_and_takes_its_whole_time() {
    let sheet = sheet("button { x: 0px; transition: x 1s linear } #play { x: 60px }");
    let ([rest, lit], mut motion) =
        ([3, 1].map(|at| style_in(&sheet, SCREEN, at)), Motion::default());
    motion.change(&rest, &lit, 0);
    motion.change(&lit, &rest, 20);
    assert_eq!(spell(&motion.showing(&rest, &sheet, SCREEN, 50)[1..]), "x: 10px");
}

#[test]
fn an_animation_passes_through_its_stops_and_has_no_effect_outside_its_runs() {
    let x = |own, stops, animation| {
        let text = format!(
            "@keyframes a {{ {stops} }} #play {{ {own}; animation: a 1s linear {animation} }}"
        );
        over_time(&text, Property::X, [0, 15, 45, 75, 120])
    };
    assert_eq!(x("x: 0px", "50% { x: 8px }", ""), ["0px", "4px", "4px", "0px", "0px"]);
    assert_eq!(x("", "50% { x: 8px }", ""), ["8px", "8px", "-", "-", "-"]);
    let ramp = "to { x: 8px } from { x: 0px }";
    assert_eq!(x("", ramp, "infinite"), ["0px", "2px", "6px", "2px", "0px"]);
    assert_eq!(x("", ramp, "2 alternate"), ["0px", "2px", "6px", "6px", "-"]);
    assert_eq!(x("", ramp, "0.5 reverse"), ["8px", "6px", "-", "-", "-"]);
    assert_eq!(x("", ramp, "500ms"), ["-", "-", "2px", "6px", "-"]);
}
