//! Opening, saving and recovering: no work is lost.

use std::fs;
use std::path::{Path, PathBuf};

use polylab::editor::export::{Export, Product};
use polylab::editor::files::{Prompt, Purpose, Sequel};
use polylab::editor::{Command, Tool};
use polylab::formats::{Format, image};
use polylab::store::recovery::Slot;
use tempfile::TempDir;

use crate::support::*;

fn folder_with(name: &str, text: &str) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, text).unwrap();
    (folder, path)
}

fn opened(path: &Path) -> Hand {
    let mut hand = Hand::new("");
    hand.editor.start_with(&[path.to_owned()]);
    hand.editor.update();
    hand
}

fn edit(hand: &mut Hand) -> &mut Hand {
    hand.tool(Tool::Point).click(50.0, 50.0)
}

fn choose(hand: &mut Hand, purpose: Purpose, path: &Path) {
    hand.editor.files.prompt = None;
    hand.editor.path_chosen(purpose, path);
    hand.editor.update();
}

const ONE: &str = "(version: 1, shapes: [(geometry: Point(1, 1))])";

#[test]
fn the_title_follows_saves_and_undos() {
    let (_folder, path) = folder_with("a.ron", ONE);
    let mut hand = opened(&path);
    assert_eq!(edit(&mut hand).editor.title(), "*a.ron - polylab");
    assert!(matches!(
        hand.run(Command::New).editor.files.prompt.take(),
        Some(Prompt::Unsaved(Sequel::New))
    ));
    assert_eq!(hand.run(Command::Save).editor.title(), "a.ron - polylab");
    assert_eq!(
        opened(&path).editor.scene().shapes(),
        hand.editor.scene().shapes()
    );
    assert_eq!(hand.run(Command::Undo).editor.title(), "*a.ron - polylab");
    assert_eq!(
        (
            hand.run(Command::Redo).editor.title(),
            &hand.editor.preferences.recent
        ),
        ("a.ron - polylab".to_owned(), &vec![path])
    );
}

#[test]
fn an_imported_file_is_never_the_save_path_nor_replaced_by_less() {
    let (_folder, path) = folder_with("a.wkt", "POINT Z(1 2 3)");
    let mut hand = opened(&path);
    assert!(matches!(
        edit(&mut hand).run(Command::Save).editor.files.prompt,
        Some(Prompt::Path(Purpose::SaveAs(None)))
    ));
    let is_spared = |hand: &mut Hand| {
        for purpose in [
            Purpose::SaveAs(None),
            Purpose::Export(Export::new(Product::Shapes(Format::Wkt))),
        ] {
            choose(hand, purpose, &path);
            assert!(hand.editor.message.take().unwrap().is_error);
        }
        assert_eq!(fs::read_to_string(&path).unwrap(), "POINT Z(1 2 3)");
    };
    is_spared(&mut hand);
    choose(
        &mut hand,
        Purpose::SaveAs(None),
        &path.with_extension("ron"),
    );
    is_spared(&mut hand);

    let (mut importer, state) = (Hand::new("POINT(7 7)"), path.with_file_name("state"));
    importer.editor.keep_work_in(state.clone());
    choose(&mut importer, Purpose::Import, &path);
    is_spared(&mut importer);
    drop(importer);
    let mut next = Hand::new("");
    next.editor.recover(Slot::abandoned(&state).remove(0));
    is_spared(next.hover(0.0, 0.0));
}

#[test]
fn an_export_over_the_open_file_saves_it_unless_it_rounds() {
    let (_folder, path) = folder_with("a.wkt", "POINT(1.25 2)");
    let mut hand = opened(&path);
    let whole = Export::new(Product::Shapes(Format::Wkt));
    choose(
        &mut hand,
        Purpose::Export(Export {
            decimals: Some(0),
            ..whole.clone()
        }),
        &path,
    );
    assert!(hand.hover(0.0, 0.0).wkt() == "POINT(1.25 2)" && hand.editor.has_unsaved_work());
    choose(&mut hand, Purpose::Export(whole), &path);
    assert!(!hand.editor.has_unsaved_work() && !hand.editor.files.has_changed(&path));
}

#[test]
fn a_new_shape_can_be_written_back_but_not_without_the_image() {
    let (_folder, path) = folder_with(
        "a.json",
        r#"{"shapes":[],"imagePath":"a.png","imageWidth":4,"imageHeight":8}"#,
    );
    let (mut hand, whole) = (opened(&path), Export::new(Product::Shapes(Format::Labelme)));
    choose(
        edit(&mut hand),
        Purpose::Export(Export {
            normalised: true,
            ..whole.clone()
        }),
        &path,
    );
    assert!(hand.message().contains("would lose"));
    choose(&mut hand, Purpose::Export(whole), &path);
    assert_eq!(opened(&path).wkt(), hand.wkt());
}

#[test]
fn an_import_says_what_it_leaves_out() {
    let labelme = |image: &str| {
        format!(
            r#"{{"shapes":[{{"points":[[1,2]],"shape_type":"point"}}],"imagePath":"/{image}"}}"#
        )
    };
    let mut hand = Hand::new(&labelme("a.png"));
    let backdrop = hand.editor.scene().settings.backdrop.clone();
    for (text, said) in [
        (&*labelme("b.png"), "its image was left out"),
        (
            r#"{"type":"Point","crs":"other","coordinates":[1,2]}"#,
            "`crs`",
        ),
    ] {
        hand.editor.paste(text.to_owned());
        assert!(
            hand.hover(0.0, 0.0).message().contains(said)
                && hand.editor.scene().settings.backdrop == backdrop
        );
    }
    hand.editor
        .paste_image(polylab::raster::Image::filled(8, 4, Default::default()));
    assert_eq!(
        hand.hover(0.0, 0.0)
            .editor
            .scene()
            .settings
            .backdrop
            .as_ref()
            .unwrap()
            .size,
        (8, 4)
    );
}

#[test]
fn a_drawing_is_kept_by_another_tool_and_asked_about_once() {
    let (_folder, path) = folder_with("a.ron", ONE);
    let mut hand = opened(&path);
    hand.tool(Tool::Polygon)
        .clicks(&[(20.0, 0.0), (30.0, 0.0), (30.0, 9.0)])
        .tool(Tool::Select);
    assert_eq!(hand.wkt(), "POINT(1 1)\nPOLYGON((20 0,30 0,30 9,20 0))");
    let hole = [(60.0, 0.0), (70.0, 0.0), (70.0, 9.0)];
    assert!(
        hand.tool(Tool::Hole)
            .clicks(&hole)
            .run(Command::Explain)
            .tool(Tool::Select)
            .editor
            .is_drawing()
    );
    hand.run(Command::Cancel)
        .tool(Tool::Polygon)
        .clicks(&[(40.0, 0.0), (50.0, 0.0)])
        .editor
        .save(Some(Sequel::Quit));
    assert!(hand.hover(0.0, 0.0).editor.files.is_closing());
}

#[test]
fn a_failed_open_or_save_loses_nothing() {
    let (folder, bad) = folder_with("bad.wkt", "POINT(1 2)\nPOINT(1 x)");
    let mut hand = Hand::new("POINT(7 7)");
    choose(&mut hand, Purpose::Open, &bad);
    assert!(hand.message().contains("bad.wkt, line 2") && hand.wkt() == "POINT(7 7)");
    choose(
        edit(&mut hand),
        Purpose::SaveAs(Some(Sequel::Quit)),
        &folder.path().join("missing/a.ron"),
    );
    assert!(
        hand.message().contains("folder does not exist")
            && hand.editor.has_unsaved_work()
            && !hand.editor.files.is_closing()
    );
}

#[test]
fn a_file_that_changed_reloads_or_asks() {
    let (_folder, path) = folder_with("a.ron", ONE);
    let mut hand = opened(&path);
    fs::write(&path, ONE.replace("(1, 1)", "(22, 22)")).unwrap();
    assert_eq!(hand.hover(0.0, 0.0).wkt(), "POINT(22 22)");
    assert!(hand.message().contains("read again") && !hand.editor.has_unsaved_work());
    assert!(hand.run(Command::Undo).wkt() == "POINT(1 1)" && hand.editor.has_unsaved_work());
    fs::remove_file(&path).unwrap();
    assert!(
        hand.run(Command::Redo).editor.has_unsaved_work(),
        "the window has the only copy"
    );
    fs::write(&path, ONE.replace("(1, 1)", "(333, 3)")).unwrap();
    assert!(hand.hover(0.0, 0.0).wkt() == "POINT(333 3)" && !hand.editor.has_unsaved_work());
    edit(&mut hand);
    fs::write(&path, ONE).unwrap();
    assert!(matches!(
        hand.run(Command::Save).editor.files.prompt,
        Some(Prompt::Changed(None))
    ));
    assert_eq!(
        (
            hand.editor.scene().shapes().len(),
            fs::read_to_string(&path).unwrap()
        ),
        (2, ONE.to_owned())
    );
}

#[cfg(unix)]
#[test]
fn saving_keeps_permissions_and_links_and_respects_read_only() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let (folder, target) = folder_with("target.ron", ONE);
    let link = folder.path().join("link.ron");
    symlink("target.ron", &link).unwrap();
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    let mut hand = opened(&link);
    edit(&mut hand).run(Command::Save);
    assert!(link.is_symlink() && opened(&target).editor.scene().shapes().len() == 2);
    assert_eq!(
        fs::metadata(&target).unwrap().permissions().mode() & 0o777,
        0o640
    );
    fs::set_permissions(&target, fs::Permissions::from_mode(0o440)).unwrap();
    assert!(
        hand.run(Command::Undo)
            .run(Command::Save)
            .message()
            .contains("read-only")
            && hand.editor.has_unsaved_work()
    );
}

#[test]
fn images_stay_reachable_from_another_folder_and_may_be_missing() {
    let (folder, path) = folder_with("frame.png", "");
    fs::write(
        &path,
        image::grey_png(&polylab::raster::Image::filled(8, 4, 200)).unwrap(),
    )
    .unwrap();
    let (mut hand, saved) = (opened(&path), folder.path().join("scenes/zones.ron"));
    fs::create_dir(folder.path().join("scenes")).unwrap();
    choose(edit(&mut hand), Purpose::SaveAs(None), &saved);
    assert!(
        fs::read_to_string(&saved)
            .unwrap()
            .contains(r#"File("../frame.png")"#)
    );
    assert!(
        opened(&saved)
            .editor
            .scene()
            .settings
            .backdrop
            .as_ref()
            .unwrap()
            .picture
            .pixels
            .is_some()
    );
    fs::remove_file(&path).unwrap();
    let without = opened(&saved);
    assert!(
        without.message().contains("is missing")
            && without.editor.scene().settings.backdrop == hand.editor.scene().settings.backdrop
    );
}

#[test]
fn export_and_render_give_the_panels_pixels() {
    let folder = tempfile::tempdir().unwrap();
    let [scene, exported, rendered] =
        ["a.ron", "exported.png", "rendered.png"].map(|name| folder.path().join(name));
    for number in 0..polylab::store::EXAMPLES.len() {
        let mut hand = Hand::new("");
        hand.run(Command::Example(number)).run(Command::ZoomIn);
        choose(&mut hand, Purpose::SaveAs(None), &scene);
        choose(
            &mut hand,
            Purpose::Export(Export::new(Product::Picture)),
            &exported,
        );
        crate::cli::polylab(
            folder.path(),
            &["render", "a.ron", "-o", "rendered.png"],
            "",
        );
        let bytes = fs::read(&rendered).unwrap();
        assert!(
            bytes == fs::read(&exported).unwrap()
                && image::pixels(&bytes).unwrap()
                    == *hand.editor.panel.rendering.fresh().unwrap().image
        );
    }
}

#[test]
fn unsaved_work_is_offered_back_but_not_taken_from_a_living_window() {
    let (folder, path) = folder_with("a.ron", ONE);
    let state = folder.path().join("state");
    let living = Slot::create(&state).unwrap();
    living.write(&scene("POINT(9 9)"), "").unwrap();
    let mut crashed = opened(&path);
    crashed.editor.keep_work_in(state.clone());
    assert!(crashed.editor.files.prompt.is_none());
    edit(&mut crashed)
        .tool(Tool::Line)
        .clicks(&[(20.0, 0.0), (30.0, 0.0)]);
    drop(crashed);
    let mut next = Hand::new("");
    next.editor.keep_work_in(state.clone());
    let Some(Prompt::Recover(mut slots)) = next.editor.files.prompt.take() else {
        panic!("nothing was offered")
    };
    next.editor.recover(slots.remove(0));
    assert_eq!(
        (next.hover(0.0, 0.0).wkt().as_str(), slots.len()),
        ("POINT(1 1)\nPOINT(50 50)\nLINESTRING(20 0,30 0)", 0)
    );
    assert_eq!(
        (next.editor.title(), fs::read_to_string(&path).unwrap()),
        ("*a.ron - polylab".to_owned(), ONE.to_owned())
    );
    assert!(
        next.run(Command::Save).editor.files.prompt.is_none(),
        "the file has not changed since it was read"
    );
    next.editor.go_on(Sequel::Quit);
    drop(next);
    assert_eq!(
        fs::read_dir(&state).unwrap().count(),
        3,
        "only the living window's files are left"
    );
}
