//! Small controls that several panels share. Each has an accessible name.

use eframe::egui::{
    self, Button, ComboBox, Context, Grid, Key, Modal, Response, RichText, TextEdit, Ui, vec2,
};
use lucide_icons::Icon;

use super::theme;
use crate::formats::number;

pub fn heading(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text.to_uppercase()).small().weak());
}

pub fn modal(context: &Context, id: egui::Id) -> Modal {
    Modal::new(id).frame(
        egui::Frame::popup(&context.global_style())
            .inner_margin(16)
            .corner_radius(8),
    )
}

pub fn title(ui: &mut Ui, text: &str) {
    ui.heading(text);
    ui.add_space(6.0);
}

/// Ends the contents of a scroll area. Brings a control into view when Tab reaches it, with room
/// beyond it, so that a list which lays out only what shows has a next row to go to.
pub fn follow_focus(ui: &Ui) {
    let focused = ui
        .memory(|memory| memory.focused())
        .and_then(|id| ui.ctx().read_response(id));
    if let Some(control) = focused.filter(Response::gained_focus)
        && control.layer_id == ui.layer_id()
        && ui.min_rect().contains(control.rect.center())
        && !ui.input(|input| input.pointer.any_down())
    {
        ui.scroll_to_rect_animation(
            control.rect.expand2(vec2(0.0, 24.0)),
            None,
            egui::style::ScrollAnimation::none(),
        );
    }
}

/// Two columns, for [`row`].
pub fn form(ui: &mut Ui, id: &str, rows: impl FnOnce(&mut Ui)) {
    Grid::new(id)
        .num_columns(2)
        .min_col_width(54.0)
        .spacing([8.0, 4.0])
        .show(ui, rows);
}

/// The label also names the controls that have no name of their own.
pub fn row<R>(ui: &mut Ui, label: &str, controls: impl FnOnce(&mut Ui) -> R) -> R {
    ui.weak(label);
    let result = ui.horizontal(|ui| ui.name_inputs(label, controls)).inner;
    ui.end_row();
    result
}

pub fn choice<T: Copy + PartialEq>(ui: &mut Ui, id: &str, value: &mut T, choices: &[(T, &str)]) {
    let chosen = choices
        .iter()
        .find(|choice| choice.0 == *value)
        .map_or("", |choice| choice.1);
    ComboBox::from_id_salt(id)
        .selected_text(chosen)
        .height(400.0)
        .show_ui(ui, |ui| {
            for &(choice, label) in choices {
                ui.selectable_value(value, choice, label);
            }
        });
}

/// A few choices side by side.
pub fn switch<T: Copy + PartialEq>(ui: &mut Ui, value: &mut T, choices: &[(T, &str)]) {
    for &(choice, label) in choices {
        ui.selectable_value(value, choice, label);
    }
}

pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    ui.spacing_mut().button_padding = vec2(3.0, 2.0);
    ui.add(Button::new(theme::icon(icon, 14.0)).frame_when_inactive(false))
        .accessible_name(name)
        .on_hover_text(name)
}

/// What a field holds until it is left.
#[derive(Clone)]
struct Typed {
    field: egui::Id,
    text: String,
    /// When the field was last drawn.
    pass: u64,
}

/// The text of a field that is gone must not reach the next one to take its id.
fn typed(context: &Context) -> Option<Typed> {
    context
        .data(|data| data.get_temp::<Typed>(egui::Id::NULL))
        .filter(|typed| typed.pass + 1 >= context.cumulative_pass_nr())
}

pub fn holds_typed_text(context: &Context) -> bool {
    typed(context).is_some()
}

/// The last pass in which such a field had the keyboard and nothing had been typed into it.
#[derive(Clone)]
struct Untouched(u64);

pub fn has_untouched_field(context: &Context) -> bool {
    let last = context.data(|data| data.get_temp::<Untouched>(egui::Id::NULL));
    last.is_some_and(|last| last.0 + 1 >= context.cumulative_pass_nr())
}

/// A text field that gives its text once, on Enter or when it is left, and only if it was changed.
/// Esc puts the old text back.
pub fn text_field(
    ui: &mut Ui,
    id: egui::Id,
    name: &str,
    stored: &str,
    edit: impl FnOnce(TextEdit) -> TextEdit,
) -> (Response, Option<String>) {
    let held = typed(ui.ctx())
        .filter(|typed| typed.field == id)
        .map(|typed| typed.text);
    let (was_held, mut text) = (held.is_some(), held.unwrap_or_else(|| stored.to_owned()));
    let mut output = edit(
        TextEdit::singleline(&mut text)
            .id(id)
            .align(egui::Align2::LEFT_CENTER),
    )
    .show(ui);
    let response = output.response.response.clone().accessible_name(name);
    if response.gained_focus() {
        let all = egui::text::CCursorRange::two(
            egui::text::CCursor::new(0),
            egui::text::CCursor::new(text.chars().count()),
        );
        output.state.cursor.set_char_range(Some(all));
        // Its history may be that of another shape's field.
        output.state.clear_undoer();
        output.state.store(ui.ctx(), id);
    }
    let was_typed = was_held || response.changed();
    if response.has_focus() {
        let pass = ui.ctx().cumulative_pass_nr();
        ui.data_mut(|data| match was_typed {
            true => {
                _ = data.insert_temp(
                    egui::Id::NULL,
                    Typed {
                        field: id,
                        text,
                        pass,
                    },
                )
            }
            false => _ = data.insert_temp(egui::Id::NULL, Untouched(pass)),
        });
        return (response, None);
    } else if was_held {
        ui.data_mut(|data| data.remove::<Typed>(egui::Id::NULL));
    }
    let is_taken = was_typed && !ui.input(|input| input.key_pressed(Key::Escape));
    (response, is_taken.then_some(text))
}

/// A number at full precision. Gives what was typed, or why it is no number.
pub fn number_field(
    ui: &mut Ui,
    id: egui::Id,
    name: &str,
    value: f64,
    width: f32,
) -> (Response, Option<Result<f64, String>>) {
    let (digits, font) = (
        number::shortest(value),
        egui::TextStyle::Monospace.resolve(ui.style()),
    );
    let room = ((width - 8.0) / ui.fonts_mut(|fonts| fonts.glyph_width(&font, '0'))) as usize;
    // Until it is entered, a long number loses its last digits rather than its exponent.
    let is_cut = digits.len() > room && !ui.memory(|memory| memory.has_focus(id));
    let (response, typed) = text_field(ui, id, name, &digits, |edit| {
        edit.desired_width(width)
            .font(font.clone())
            .text_color_opt(is_cut.then_some(egui::Color32::TRANSPARENT))
    });
    if is_cut {
        let (mantissa, exponent) = digits.split_at(digits.find('e').unwrap_or(digits.len()));
        let shown = format!(
            "{mantissa:.0$}…{exponent}",
            room.saturating_sub(exponent.len() + 1)
        );
        let place = response.rect.left_center() + vec2(4.0, 0.0);
        ui.painter().text(
            place,
            egui::Align2::LEFT_CENTER,
            shown,
            font,
            ui.visuals().text_color(),
        );
    }
    (response, typed.map(|text| number::parse(&text)))
}

/// The same for a value that is simply replaced. Text that is no number, or not `allowed`, is dropped.
pub fn number(ui: &mut Ui, name: &str, value: &mut f64, allowed: impl Fn(f64) -> bool) {
    let typed = number_field(ui, ui.scope_id().with(name), name, *value, 64.0).1;
    *value = typed
        .and_then(Result::ok)
        .filter(|&typed| allowed(typed))
        .unwrap_or(*value);
}
