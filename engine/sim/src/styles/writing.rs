//! From declarations to the fields that they write.

use std::sync::{Arc, LazyLock};

use gullin_weave::{Declaration, Length, Property, Shadow, Track, Value, to_linear};
use gullin_world::components::{Direction, TrackSize, UiBox, UiGrid, UiLayout, UiText};
use gullin_world::fields::Plain;
use gullin_world::{EntityId, Setting, StyleLayer, StyledField, Transform, World};

/// The least size that text is given, since a component refuses a size of 0.
const LEAST_TEXT_SIZE: f32 = 1e-6;

/// Declares fields by their paths after `sindri.ui.`. Each is looked up when it is first used.
macro_rules! fields {
    ($($name:ident: $($path:literal),+;)*) => {$(
        static $name: LazyLock<Vec<StyledField>> = LazyLock::new(|| {
            let look_up = |path| StyledField::new(path).expect("the field table has this field");
            vec![$(look_up(concat!("sindri.ui.", $path))),+]
        });
    )*};
}

fields! {
    ALIGN_ITEMS: "layout/align", "grid/align_items";
    ALIGN_SELF: "box/align_self";
    ANCHOR: "image/anchor", "text/anchor", "shape/anchor";
    ABSOLUTE: "box/absolute";
    BASIS: "box/basis";
    BOLD: "text/bold";
    BOUNDS: "text/bounds.0", "text/bounds.1";
    BOX_FITS: "box/fit_content.0", "box/fit_content.1";
    CASE: "text/case";
    COLOR: "text/color";
    CORNER_RADIUS: "shape/corner_radius";
    DIRECTION: "layout/direction";
    FILL: "shape/fill";
    FONT_SIZE: "text/font_size";
    GRID_COLUMN: "box/grid_column.0", "box/grid_column.1";
    GRID_FITS: "grid/fit_content.0", "grid/fit_content.1";
    GRID_GAP: "grid/gap.0", "grid/gap.1";
    GRID_ROW: "box/grid_row.0", "box/grid_row.1";
    GROW: "box/grow";
    ITALIC: "text/italic";
    JUSTIFY: "layout/justify";
    JUSTIFY_ITEMS: "grid/justify_items";
    LAYOUT_FITS: "layout/fit_content.0", "layout/fit_content.1";
    LAYOUT_WRAP: "layout/wrap";
    LETTER_SPACING: "text/letter_spacing";
    LINE_ALIGN: "text/line_align";
    LINE_HEIGHT: "text/line_height";
    MARGIN: "box/margin.0", "box/margin.1", "box/margin.2", "box/margin.3";
    MAX_SIZE: "box/max_size.0", "box/max_size.1";
    MIN_SIZE: "box/min_size.0", "box/min_size.1";
    ORDER: "box/order";
    PADDING: "box/padding.0", "box/padding.1", "box/padding.2", "box/padding.3";
    SHADOW: "shape/shadow.offset.0", "shape/shadow.offset.1", "shape/shadow.blur", "shape/shadow.spread";
    SHADOW_COLOR: "shape/shadow.color";
    SHRINK: "box/shrink";
    SPACING: "layout/spacing";
    STROKE: "shape/stroke";
    STROKE_WIDTH: "shape/stroke_width";
    TEXT_WRAP: "text/wrap";
    TINT: "image/tint";
}

/// For each axis, the properties of its size, its minimum and its maximum.
const SIZES: [[Property; 3]; 2] = [
    [Property::Width, Property::MinWidth, Property::MaxWidth],
    [Property::Height, Property::MinHeight, Property::MaxHeight],
];

/// Writes declarations to a world.
pub(super) struct Writer<'a> {
    pub(super) world: &'a mut World,
    /// The frame's size in logical pixels.
    pub(super) screen: [f32; 2],
    /// Each declaration whose value could not be used, with the first entity that it failed on.
    pub(super) invalid: Vec<(EntityId, Arc<Declaration>)>,
}

/// Writes one declaration to one entity. Its methods return `None` if the value cannot be used.
struct Write<'a> {
    world: &'a mut World,
    screen: [f32; 2],
    entity: EntityId,
    layer: StyleLayer,
    declaration: &'a Arc<Declaration>,
}

impl Writer<'_> {
    /// Writes `display`, then the size, and then the rest. They must be in order of property.
    pub(super) fn write(&mut self, entity: EntityId, layer: StyleLayer, all: &[Arc<Declaration>]) {
        let find = |property| all.iter().find(|declaration| declaration.property == property);
        if let Some(display) = find(Property::Display) {
            self.attempt(entity, layer, display, |write, value| write.display(value));
        }
        let sizes = SIZES.map(|axis| axis.map(find));
        if sizes.iter().flatten().any(Option::is_some) {
            for (axis, declarations) in sizes.into_iter().enumerate() {
                self.write_size(
                    entity,
                    layer,
                    axis,
                    declarations,
                    sizes.iter().flatten().flatten().next(),
                );
            }
        }
        for declaration in all {
            self.attempt(entity, layer, declaration, |write, value| write.other(value));
        }
    }

    /// Sets the scale on one axis. `any` is blamed if that changes though the axis has no declaration.
    fn write_size(
        &mut self,
        entity: EntityId,
        layer: StyleLayer,
        axis: usize,
        [size, least, most]: [Option<&Arc<Declaration>>; 3],
        any: Option<&&Arc<Declaration>>,
    ) {
        let given = size.and_then(|size| {
            self.attempt(entity, layer, size, |write, value| write.size(axis, value))?
        });
        let [low, high] = [(least, &MIN_SIZE), (most, &MAX_SIZE)].map(|(limit, fields)| {
            self.attempt(entity, layer, limit?, |write, value| {
                let length = write.length(value, write.room()[axis])?;
                write.number(&fields[axis], length).map(|()| length)
            })
        });
        let own = self.world.transform(entity).map_or(1.0, |transform| transform.scale[axis]);
        let (wanted, low) = (given.unwrap_or(own.abs()), low.unwrap_or(0.0));
        let high = high.unwrap_or(f32::MAX).max(low);
        let deciding = if wanted < low {
            least
        } else if wanted > high {
            most
        } else {
            size
        };
        let (scale, Some(declaration)) = (wanted.clamp(low, high), deciding.or(any.copied()))
        else {
            return;
        };
        self.attempt(entity, layer, declaration, |write, _| {
            if given.is_some() || scale != own {
                write.transform(Setting::Scale(axis, scale))?;
            }
            if given.is_some() && write.world.has_written_field::<UiText>(entity, "bounds") {
                write.number(&BOUNDS[axis], scale)?;
            }
            Some(())
        });
    }

    /// Does something with a declaration's value, and notes the declaration if that fails.
    fn attempt<T>(
        &mut self,
        entity: EntityId,
        layer: StyleLayer,
        declaration: &Arc<Declaration>,
        action: impl FnOnce(&mut Write<'_>, &Value) -> Option<T>,
    ) -> Option<T> {
        let mut write =
            Write { world: self.world, screen: self.screen, entity, layer, declaration };
        let result = declaration.value().ok().and_then(|value| action(&mut write, value));
        if result.is_none()
            && !self.invalid.iter().any(|(_, known)| known.origin == declaration.origin)
        {
            self.invalid.push((entity, declaration.clone()));
        }
        result
    }
}

impl Write<'_> {
    fn display(&mut self, value: &Value) -> Option<()> {
        let is_grid = *value == Value::Word("grid");
        if self.has::<UiLayout>() == is_grid {
            self.set(Setting::Layout((!is_grid).then(UiLayout::default)))?;
        }
        if self.has::<UiGrid>() != is_grid {
            self.set(Setting::Grid(is_grid.then(UiGrid::default)))?;
        }
        Some(())
    }

    /// Sets whether one axis fits its content, and returns the length that it is given, if any.
    fn size(&mut self, axis: usize, value: &Value) -> Option<Option<f32>> {
        let fits = *value == Value::Auto;
        let given = if fits { None } else { Some(self.length(value, self.room()[axis])?) };
        let flags = if self.has::<UiGrid>() {
            &GRID_FITS
        } else if self.has::<UiLayout>() {
            &LAYOUT_FITS
        } else if self.has::<UiText>() && (fits || self.has::<UiBox>()) {
            &BOX_FITS
        } else {
            return Some(given);
        };
        self.field(&flags[axis], Plain::Flag(fits)).map(|()| given)
    }

    /// Writes any property but `display` and the sizes.
    fn other(&mut self, value: &Value) -> Option<()> {
        use Property::*;
        match self.declaration.property {
            Display | Width | Height | MinWidth | MinHeight | MaxWidth | MaxHeight => Some(()),
            Transition | Animation => Some(()),
            X => self.transform(Setting::Position(0, self.length(value, 0.0)?)),
            Y => self.transform(Setting::Position(1, self.length(value, 0.0)?)),
            Anchor => self.plain(&ANCHOR, value),
            Position => self.plain(&ABSOLUTE, value),
            Margin => self.sides(&MARGIN, value),
            MarginTop => self.sides(&MARGIN[..1], value),
            MarginRight => self.sides(&MARGIN[1..2], value),
            MarginBottom => self.sides(&MARGIN[2..3], value),
            MarginLeft => self.sides(&MARGIN[3..], value),
            Padding => self.sides(&PADDING, value),
            PaddingTop => self.sides(&PADDING[..1], value),
            PaddingRight => self.sides(&PADDING[1..2], value),
            PaddingBottom => self.sides(&PADDING[2..3], value),
            PaddingLeft => self.sides(&PADDING[3..], value),
            Direction | FlexDirection => self.plain(&DIRECTION, value),
            JustifyContent => self.plain(&JUSTIFY, value),
            JustifyItems => self.plain(&JUSTIFY_ITEMS, value),
            AlignItems => self.plain(&ALIGN_ITEMS, value),
            AlignSelf => self.plain(&ALIGN_SELF, value),
            FlexWrap => self.plain(&LAYOUT_WRAP, value),
            FlexGrow => self.plain(&GROW, value),
            FlexShrink => self.plain(&SHRINK, value),
            FlexBasis => self.basis(value),
            Order => self.plain(&ORDER, value),
            Gap => self.gaps(&[1, 0], value),
            RowGap => self.gaps(&[1], value),
            ColumnGap => self.gaps(&[0], value),
            GridTemplateColumns => self.tracks(0, value),
            GridTemplateRows => self.tracks(1, value),
            GridColumn => self.placement(&GRID_COLUMN, value),
            GridRow => self.placement(&GRID_ROW, value),
            Color => self.plain(&COLOR, value),
            // A component takes no text that is taller than the frame.
            FontSize => {
                self.number(&FONT_SIZE[0], self.length(value, 0.0)?.clamp(LEAST_TEXT_SIZE, 2.0))
            }
            LineHeight => {
                self.number(&LINE_HEIGHT[0], self.length(value, 0.0)?.max(LEAST_TEXT_SIZE))
            }
            LetterSpacing => self.number(&LETTER_SPACING[0], self.length(value, 0.0)?),
            FontWeight => self.plain(&BOLD, value),
            FontStyle => self.plain(&ITALIC, value),
            TextAlign => self.plain(&LINE_ALIGN, value),
            TextWrap => self.plain(&TEXT_WRAP, value),
            TextTransform => self.plain(&CASE, value),
            Background => self.plain(&FILL, value),
            BorderColor => self.plain(&STROKE, value),
            BorderWidth => self.border(&STROKE_WIDTH[0], value),
            BorderRadius => self.border(&CORNER_RADIUS[0], value),
            BoxShadow => self.shadow(value),
            Tint => self.plain(&TINT, value),
        }
    }

    /// Writes a value that needs no working out to each of some fields.
    fn plain(&mut self, fields: &'static [StyledField], value: &Value) -> Option<()> {
        let plain = match *value {
            Value::Word(word) => Plain::Text(word.into()),
            Value::Flag(flag) => Plain::Flag(flag),
            Value::Number(number) => Plain::Number(number.into()),
            Value::Integer(number) => Plain::Number(number.into()),
            Value::Color(color) => linear(to_linear(color)),
            _ => return None,
        };
        fields.iter().try_for_each(|field| self.field(field, plain.clone()))
    }

    fn sides(&mut self, fields: &'static [StyledField], value: &Value) -> Option<()> {
        let parent = self.world.parent(self.entity);
        let whole =
            parent.map_or_else(|| self.room()[0], |parent| self.inside(parent, [1.0; 2])[0]);
        for (field, length) in fields.iter().zip(lengths(value)) {
            self.number(field, length.resolve(self.screen, whole)?)?;
        }
        Some(())
    }

    fn basis(&mut self, value: &Value) -> Option<()> {
        let layout =
            self.world.parent(self.entity).and_then(|parent| self.world.get::<UiLayout>(parent));
        let axis = usize::from(layout.is_some_and(|layout| layout.direction == Direction::Column));
        let basis =
            if *value == Value::Auto { -1.0 } else { self.length(value, self.room()[axis])? };
        self.number(&BASIS[0], basis)
    }

    /// Writes a grid's gaps on some axes. The first is also a layout's spacing.
    fn gaps(&mut self, axes: &[usize], value: &Value) -> Option<()> {
        self.number(&SPACING[0], lengths(value).first()?.resolve(self.screen, 0.0)?)?;
        for (&axis, length) in axes.iter().zip(lengths(value)) {
            self.number(&GRID_GAP[axis], length.resolve(self.screen, 0.0)?)?;
        }
        Some(())
    }

    fn tracks(&mut self, axis: usize, value: &Value) -> Option<()> {
        let (Value::Tracks(tracks), whole) = (value, self.inside(self.entity, [1.0; 2])[axis])
        else {
            return None;
        };
        let size = |track: &Track| match track {
            Track::Auto => Some(TrackSize::Auto),
            Track::Share(share) => Some(TrackSize::Share(*share)),
            Track::Length(length) => length.resolve(self.screen, whole).map(TrackSize::Length),
        };
        self.set(Setting::Tracks(axis, tracks.iter().map(size).collect::<Option<_>>()?))
    }

    fn placement(&mut self, fields: &'static [StyledField], value: &Value) -> Option<()> {
        let Value::Placement(numbers) = value else { return None };
        fields
            .iter()
            .zip(numbers)
            .try_for_each(|(field, &number)| self.number(field, number.into()))
    }

    /// Writes a length as the fraction that it is of the entity's shorter side.
    fn border(&mut self, field: &'static StyledField, value: &Value) -> Option<()> {
        let scale = self.world.transform(self.entity).copied().unwrap_or_default().scale_2d();
        let fraction = match value {
            Value::Number(fraction) => *fraction,
            _ => self.length(value, 0.0)? / scale.abs().min_element(),
        };
        self.number(field, Some(fraction).filter(|fraction| fraction.is_finite())?.max(0.0))
    }

    fn shadow(&mut self, value: &Value) -> Option<()> {
        let Value::Shadow(shadow) = value else { return None };
        let (mut numbers, mut shade) = ([0.0; 4], [0.0; 4]);
        if let Some(Shadow { lengths, color }) = shadow.as_deref() {
            for (number, length) in numbers.iter_mut().zip(lengths) {
                *number = length.resolve(self.screen, 0.0)?;
            }
            // A shadow's Y runs down, as in CSS.
            numbers[1] = 0.0 - numbers[1];
            shade = color.map_or([0.0, 0.0, 0.0, 0.5], to_linear);
        }
        SHADOW.iter().zip(numbers).try_for_each(|(field, number)| self.number(field, number))?;
        self.field(&SHADOW_COLOR[0], linear(shade))
    }

    /// What 100% of a width and a height is: the inside of the parent, or else the frame.
    fn room(&self) -> [f32; 2] {
        let frame = [2.0 * self.screen[0] / self.screen[1].max(1.0), 2.0];
        self.world.parent(self.entity).map_or(frame, |parent| self.inside(parent, frame))
    }

    /// An entity's size less its padding. With no transform, its size is `fallback`.
    fn inside(&self, entity: EntityId, fallback: [f32; 2]) -> [f32; 2] {
        let size = self.world.transform(entity).map_or(fallback.into(), |own| own.scale_2d().abs());
        let padding = self.world.get::<UiBox>(entity).map_or([0.0; 4], |rules| rules.padding);
        (size - crate::ui::around(padding)).max(glam::Vec2::ZERO).into()
    }

    fn length(&self, value: &Value, whole: f32) -> Option<f32> {
        lengths(value).first()?.resolve(self.screen, whole)
    }

    fn has<T: gullin_world::components::Component>(&self) -> bool {
        self.world.get::<T>(self.entity).is_some()
    }

    fn number(&mut self, field: &'static StyledField, number: f32) -> Option<()> {
        self.field(field, Plain::Number(number.into()))
    }

    /// Writes a field. The entity is given a box if the field is in that.
    fn field(&mut self, field: &'static StyledField, value: Plain) -> Option<()> {
        if field.is_in::<UiBox>() && !self.has::<UiBox>() {
            self.set(Setting::Box(Some(UiBox::default())))?;
        }
        self.set(Setting::Field(field, value))
    }

    /// Writes a part of the transform, which the entity is given if it has none.
    fn transform(&mut self, setting: Setting) -> Option<()> {
        if self.world.transform(self.entity).is_none() {
            self.set(Setting::Transform(Some(Transform::IDENTITY)))?;
        }
        self.set(setting)
    }

    fn set(&mut self, setting: Setting) -> Option<()> {
        self.world.write_style(self.entity, self.layer, setting, self.declaration).then_some(())
    }
}

fn lengths(value: &Value) -> &[Length] {
    match value {
        Value::Length(length) => std::slice::from_ref(length),
        Value::Lengths(lengths) => lengths,
        _ => &[],
    }
}

fn linear(color: [f32; 4]) -> Plain {
    Plain::Numbers(color.map(f64::from), 4)
}
