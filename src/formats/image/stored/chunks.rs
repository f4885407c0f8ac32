//! The chunks of a PNG file other than its header and pixels.

/// The length of the signature that a PNG begins with.
const SIGNATURE_BYTES: usize = 8;

/// A chunk's length, its name and its checksum.
const OVERHEAD: usize = 12;

/// The chunks of the PNG standard that are not marked safe to copy, but stay true when some pixels
/// change colour.
const STILL_TRUE: [&[u8; 4]; 14] = [
    b"PLTE", b"tRNS", b"cHRM", b"gAMA", b"iCCP", b"sBIT", b"sRGB", b"cICP", b"mDCV", b"cLLI",
    b"bKGD", b"sPLT", b"tIME", b"sTER",
];

/// One chunk.
#[derive(Clone, Debug, PartialEq)]
pub struct Chunk {
    pub name: [u8; 4],
    pub data: Vec<u8>,
    pub follows_pixels: bool,
}

impl Chunk {
    /// Whether an editor that changes pixels may write this chunk back.
    pub fn outlives_an_edit(&self) -> bool {
        self.name[3].is_ascii_lowercase() || STILL_TRUE.contains(&&self.name)
    }

    fn push_to(&self, bytes: &mut Vec<u8>) {
        bytes.extend((self.data.len() as u32).to_be_bytes());
        let start = bytes.len();
        bytes.extend(self.name);
        bytes.extend(&self.data);
        let checksum = crc32fast::hash(&bytes[start..]);
        bytes.extend(checksum.to_be_bytes());
    }
}

/// Each chunk's name and data, up to the one that ends the file.
fn split(png: &[u8]) -> impl Iterator<Item = ([u8; 4], &[u8])> {
    let mut rest = png.get(SIGNATURE_BYTES..).unwrap_or_default();
    std::iter::from_fn(move || {
        let (length, after_length) = rest.split_first_chunk()?;
        let (&name, after_name) = after_length.split_first_chunk()?;
        let (data, after_data) =
            after_name.split_at_checked(u32::from_be_bytes(*length) as usize)?;
        rest = after_data.get(4..)?;
        (&name != b"IEND").then_some((name, data))
    })
}

/// The chunks of a file, in order.
pub fn read(png: &[u8]) -> Vec<Chunk> {
    let mut chunks = Vec::new();
    let mut follows_pixels = false;
    for (name, data) in split(png) {
        match &name {
            b"IHDR" => {}
            b"IDAT" => follows_pixels = true,
            _ => chunks.push(Chunk {
                name,
                data: data.to_vec(),
                follows_pixels,
            }),
        }
    }
    chunks
}

/// Puts chunks in a file that the encoder made, in place of any between its header and its pixels.
pub fn insert(png: &mut Vec<u8>, chunks: &[Chunk]) {
    let mut before = Vec::new();
    let mut after = Vec::new();
    for chunk in chunks {
        chunk.push_to(if chunk.follows_pixels {
            &mut after
        } else {
            &mut before
        });
    }

    let end = png.len() - OVERHEAD;
    png.splice(end..end, after);

    let lengths: Vec<usize> = split(png)
        .take_while(|(name, _)| name != b"IDAT")
        .map(|(_, data)| OVERHEAD + data.len())
        .collect();
    let header_end = SIGNATURE_BYTES + lengths.iter().take(1).sum::<usize>();
    let pixels_start = SIGNATURE_BYTES + lengths.iter().sum::<usize>();
    png.splice(header_end..pixels_start, before);
}
