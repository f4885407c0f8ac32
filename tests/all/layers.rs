//! Imports point down the layers only.

use std::path::Path;

/// From the bottom up. Layers on one row do not import each other.
const LAYERS: [&[&str]; 9] = [
    &["geom"],
    &["raster"],
    &["scene"],
    &["formats"],
    &["probe", "render"],
    &["explain"],
    &["store"],
    &["editor"],
    &["cli", "ui"],
];

fn source(folder: &Path) -> String {
    let read = |path: std::path::PathBuf| {
        if path.is_dir() {
            source(&path)
        } else {
            std::fs::read_to_string(path).unwrap()
        }
    };
    std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| read(entry.unwrap().path()))
        .collect()
}

#[test]
fn imports_point_down() {
    for (height, layer) in LAYERS
        .iter()
        .enumerate()
        .flat_map(|(height, row)| row.iter().map(move |&layer| (height, layer)))
    {
        let text = source(
            &Path::new(env!("CARGO_MANIFEST_DIR"))
                .join("src")
                .join(layer),
        );
        for used in text
            .split("crate::")
            .skip(1)
            .map(|rest| rest.split(|c: char| !c.is_alphabetic()).next().unwrap())
        {
            assert!(
                used == layer || LAYERS[..height].concat().contains(&used),
                "{layer} imports {used}"
            );
        }
        assert!(
            layer == "ui" || !text.contains("egui::"),
            "{layer} uses egui"
        );
        assert_eq!(
            text.matches("use i_overlay::core::overlay::").count(),
            usize::from(layer == "geom")
        );
    }
}
