//! Bytes to look up, in the layouts that the back ends need.

use std::cmp::min_by_key;

use crate::Vector;

/// Up to 256 bytes to look up.
#[derive(Clone, Debug)]
#[allow(dead_code)] // Each back end reads only the layout that suits it.
pub struct Table {
    pub(crate) len: usize,
    pub(crate) bytes: [u8; 256],
    pub(crate) sparse: Sparse,
}

/// A layout for a shuffle of only 16 entries. Most squares of a board lead to themselves, so
/// an entry is `(index & mask) + base` unless a layer lists it.
#[derive(Clone, Debug)]
#[allow(dead_code)]
pub(crate) struct Sparse {
    /// Each of these has the same number in all four bytes.
    mask: u32,
    base: u32,
    /// Most boards need three layers, which then take no loop.
    layers: [Layer; 3],
    more_layers: Vec<Layer>,
}

/// Up to 16 entries, each in the place that the low four bits of its index give.
#[derive(Clone, Copy, Debug)]
struct Layer {
    indexes: [u8; 16],
    entries: [u8; 16],
}

impl Layer {
    /// Replaces the bytes of `found` whose index is listed here.
    #[inline(always)]
    fn look_up<V: Vector>(&self, index: V, found: V) -> V {
        let place = index.and(V::splat8(15));
        let is_listed = place.look_up_short8(&self.indexes).eq8(index);
        is_listed.select(place.look_up_short8(&self.entries), found)
    }
}

impl Sparse {
    #[inline(always)]
    #[allow(dead_code)] // NEON needs no layers.
    pub fn look_up<V: Vector>(&self, index: V) -> V {
        let mut found = index.and(V::splat32(self.mask)).add8(V::splat32(self.base));
        for layer in &self.layers {
            found = layer.look_up(index, found);
        }
        for layer in &self.more_layers {
            found = layer.look_up(index, found);
        }
        found
    }

    fn new(entries: &[u8], mask: u8) -> Self {
        let rest = |(&entry, index): (&u8, u8)| entry.wrapping_sub(index & mask);
        let (mut counts, mut base, mut most) = ([0_u16; 256], 0, 0);
        for rest in entries.iter().zip(0..=255).map(rest) {
            let count = &mut counts[usize::from(rest)];
            *count += 1;
            (most, base) = (most, base).max((*count, rest));
        }
        // An empty place holds an index that could not be there.
        let empty =
            Layer { indexes: std::array::from_fn(|place| !(place as u8)), entries: [0; 16] };
        let (mut layers, mut depths) = (vec![empty; 3], [0; 16]);
        for (&entry, index) in entries.iter().zip(0..=255).filter(|&pair| rest(pair) != base) {
            let place = usize::from(index % 16);
            layers.resize(layers.len().max(depths[place] + 1), empty);
            let layer = &mut layers[depths[place]];
            (layer.indexes[place], layer.entries[place]) = (index, entry);
            depths[place] += 1;
        }
        let more_layers = layers.split_off(3);
        let layers = std::array::from_fn(|i| layers[i]);
        let [mask, base] = [mask, base].map(|byte| u32::from_ne_bytes([byte; 4]));
        Self { mask, base, layers, more_layers }
    }
}

impl Table {
    /// The entries, if there are at most 16.
    #[inline(always)]
    pub fn short(&self) -> Option<&[u8; 16]> {
        self.bytes[..16].try_into().ok().filter(|_| self.len <= 16)
    }

    /// Panics if there are more than 256 entries.
    pub fn new(entries: &[u8]) -> Self {
        let mut bytes = [0; 256];
        bytes[..entries.len()].copy_from_slice(entries);
        let sparse = match Sparse::new(entries, 0) {
            constant if constant.more_layers.is_empty() => constant,
            constant => min_by_key(constant, Sparse::new(entries, 255), |it| it.more_layers.len()),
        };
        Self { len: entries.len(), bytes, sparse }
    }
}
