//! Text fields that give their text once, when they are left.

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{Align2, Color32, Context, Id, Key, Response, TextEdit, TextStyle, Ui, vec2};

use crate::formats::number::{self, NumberError};

/// What a field holds until it is left.
#[derive(Clone)]
struct Typed {
    field: Id,
    text: String,
    /// When the field was last drawn.
    pass: u64,
}

/// The last pass in which a field had the keyboard and nothing had been typed into it.
#[derive(Clone)]
struct Untouched(u64);

fn is_recent(context: &Context, pass: u64) -> bool {
    pass + 1 >= context.cumulative_pass_nr()
}

/// The text of a field that is gone must not reach the next one to take its id.
fn typed(context: &Context) -> Option<Typed> {
    let typed = context.data(|data| data.get_temp::<Typed>(Id::NULL));
    typed.filter(|typed| is_recent(context, typed.pass))
}

/// Whether a field holds text that it has not given up yet.
pub fn holds_typed_text(context: &Context) -> bool {
    typed(context).is_some()
}

/// Whether a field has the keyboard, with nothing typed into it.
pub fn has_untouched_field(context: &Context) -> bool {
    let last = context.data(|data| data.get_temp::<Untouched>(Id::NULL));
    last.is_some_and(|Untouched(pass)| is_recent(context, pass))
}

/// A field that was drawn, and what it gave.
pub struct Field<T> {
    /// egui's response.
    pub response: Response,
    /// What was typed, in the one frame in which the field is left.
    pub entered: Option<T>,
}

/// A text field that gives its text on Enter or when it is left, and only if it was changed.
/// Esc puts the old text back.
pub fn text_field(
    ui: &mut Ui,
    id: Id,
    name: &str,
    stored: &str,
    dress: impl FnOnce(TextEdit) -> TextEdit,
) -> Field<String> {
    let held = typed(ui.ctx()).filter(|typed| typed.field == id);
    let was_held = held.is_some();
    let mut text = held.map_or_else(|| stored.to_owned(), |typed| typed.text);

    let edit = TextEdit::singleline(&mut text).id(id);
    let mut output = dress(edit.align(Align2::LEFT_CENTER)).show(ui);
    let response = output.response.response.clone().accessible_name(name);
    if response.gained_focus() {
        let all = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
        output.state.cursor.set_char_range(Some(all));
        // Its history may be that of another shape's field.
        output.state.clear_undoer();
        output.state.store(ui.ctx(), id);
    }

    let was_typed = was_held || response.changed();
    let pass = ui.ctx().cumulative_pass_nr();
    let mut entered = None;
    if response.has_focus() && was_typed {
        let field = id;
        ui.data_mut(|data| data.insert_temp(Id::NULL, Typed { field, text, pass }));
    } else if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(Id::NULL, Untouched(pass)));
    } else if was_typed {
        if was_held {
            ui.data_mut(|data| data.remove::<Typed>(Id::NULL));
        }
        if !ui.input(|input| input.key_pressed(Key::Escape)) {
            entered = Some(text);
        }
    }
    Field { response, entered }
}

/// A number at full precision. Gives what was typed, or why it is no number.
pub fn number_field(
    ui: &mut Ui,
    id: Id,
    name: &str,
    value: f64,
    width: f32,
) -> Field<Result<f64, NumberError>> {
    let digits = number::shortest(value);
    let font = TextStyle::Monospace.resolve(ui.style());
    let digit_width = ui.fonts_mut(|fonts| fonts.glyph_width(&font, '0'));
    let room = ((width - 8.0) / digit_width) as usize;
    let is_cut = digits.len() > room && !ui.memory(|memory| memory.has_focus(id));

    let Field { response, entered } = text_field(ui, id, name, &digits, |edit| {
        edit.desired_width(width)
            .font(font.clone())
            .text_color_opt(is_cut.then_some(Color32::TRANSPARENT))
    });
    if is_cut {
        let place = response.rect.left_center() + vec2(4.0, 0.0);
        let color = ui.visuals().text_color();
        let shown = shortened(&digits, room);
        ui.painter()
            .text(place, Align2::LEFT_CENTER, shown, font, color);
    }

    let entered = entered.map(|text| number::parse(&text));
    Field { response, entered }
}

/// A long number loses its last digits rather than its exponent.
fn shortened(digits: &str, room: usize) -> String {
    let (mantissa, exponent) = digits.split_at(digits.find('e').unwrap_or(digits.len()));
    let shown = room.saturating_sub(exponent.len() + 1);
    format!("{mantissa:.shown$}…{exponent}")
}

/// A number that is simply replaced. Text that is no number, or is not `allowed`, is dropped.
pub fn number(ui: &mut Ui, name: &str, value: &mut f64, allowed: impl Fn(f64) -> bool) {
    let field = number_field(ui, ui.scope_id().with(name), name, *value, 64.0);
    if let Some(Ok(typed)) = field.entered
        && allowed(typed)
    {
        *value = typed;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shortened_number_keeps_its_exponent() {
        assert_eq!(shortened("1.23456789e-17", 9), "1.23…e-17");
        assert_eq!(shortened("1.23456789", 6), "1.234…");
    }
}
