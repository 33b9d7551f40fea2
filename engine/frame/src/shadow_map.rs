//! What a point can see: the nearest occluder's edge in every direction.
//!
//! Directions are measured by their *bearing*, which runs from 0 to 4, counter-clockwise from +X.
//! It is the distance round the diamond |x| + |y| = 1, counting each side as 1. That needs no
//! trigonometry, and within a quadrant it makes the nearness of a straight edge a linear function.

use glam::DVec2;

use crate::lighting::smoothstep;

/// A span narrower than this is only a rounding error at a corner.
const SLIVER: f64 = 1e-9;

/// The directions around an origin, cut into spans that each see one edge or none.
#[derive(Clone, Debug, PartialEq)]
pub struct ShadowMap {
    /// In order of bearing. Each starts where the one before it ends, and none crosses an axis.
    spans: Vec<ShadowSpan>,
}

/// A range of directions in which one edge is the nearest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShadowSpan {
    /// The bearing at which it ends.
    end: f64,
    /// The edge lies on the line of points `p` where `line.dot(p)` is 1. With no edge, it is zero.
    pub line: DVec2,
}

impl ShadowMap {
    /// The most spans in a map. Past this, the narrowest are merged into their neighbours.
    pub const MOST_SPANS: usize = 512;

    /// Finds what `origin` sees of some edges, which may cross each other.
    pub fn new(origin: DVec2, edges: impl Iterator<Item = [DVec2; 2]>) -> Self {
        let open = [1.0, 2.0, 3.0, 4.0].map(|end| ShadowSpan { end, line: DVec2::ZERO });
        let (mut map, mut pieces) = (Self { spans: open.to_vec() }, Vec::new());
        for [a, b] in edges.map(|edge| edge.map(|end| end - origin)) {
            let (a, b) = if a.perp_dot(b) < 0.0 { (b, a) } else { (a, b) };
            let line = (a - b).perp() / a.perp_dot(b);
            // An edge whose line runs through the origin hides nothing.
            if !line.is_finite() || line.length() > 1.0 / SLIVER {
                continue;
            }
            let (from, to) = (bearing_of(a), bearing_of(b));
            let ranges =
                if from - to > 1.0 { [[from, 4.0], [0.0, to]] } else { [[from, to], [0.0; 2]] };
            for [from, to] in ranges {
                for quadrant in [0.0, 1.0, 2.0, 3.0] {
                    map.add(line, [from.max(quadrant), to.min(quadrant + 1.0)], &mut pieces);
                }
            }
        }
        map.merge_narrowest();
        map
    }

    /// Its spans, counter-clockwise from +X.
    pub fn spans(&self) -> &[ShadowSpan] {
        &self.spans
    }

    /// The position among [`spans`](Self::spans) of the one that holds a bearing.
    pub fn span_at(&self, bearing: f64) -> usize {
        self.spans.partition_point(|span| span.end <= bearing) % self.spans.len()
    }

    /// Adds an edge between two bearings of one quadrant, wherever it is nearer than what is there.
    /// `pieces` is working memory.
    fn add(&mut self, line: DVec2, [from, to]: [f64; 2], pieces: &mut Vec<ShadowSpan>) {
        if from >= to {
            return;
        }
        let first = self.span_at(from);
        let last = self.spans.partition_point(|span| span.end < to);
        let map_start = self.start_of(first);
        pieces.clear();
        let mut extend_to = |end: f64, line: DVec2| match pieces.last_mut() {
            Some(piece) if piece.line == line => piece.end = piece.end.max(end),
            piece => {
                if end > piece.map_or(map_start, |piece| piece.end) {
                    pieces.push(ShadowSpan { end, line });
                }
            }
        };
        for position in first..=last {
            let span = self.spans[position];
            let (low, high) = (self.start_of(position).max(from), span.end.min(to));
            // How much nearer the new edge is, at each end of the part that the two share.
            let [at_low, at_high] =
                [low, high].map(|bearing| (line - span.line).dot(way_of(bearing)));
            if at_low > 0.0 || at_high > 0.0 {
                let crossing = (low + (high - low) * at_low / (at_low - at_high)).min(high);
                extend_to(if at_low < 0.0 { crossing } else { low }, span.line);
                extend_to(if at_high < 0.0 { crossing } else { high }, line);
            }
            extend_to(span.end, span.line);
        }
        self.spans.splice(first..=last, pieces.drain(..));
    }

    fn start_of(&self, position: usize) -> f64 {
        position.checked_sub(1).map_or(0.0, |before| self.spans[before].end)
    }

    /// Removes slivers, and then the narrowest spans until few enough are left.
    fn merge_narrowest(&mut self) {
        let mut too_narrow = SLIVER;
        if self.spans.len() > Self::MOST_SPANS {
            let width = |position: usize| self.spans[position].end - self.start_of(position);
            let mut widths: Vec<_> = (0..self.spans.len()).map(width).collect();
            // The last span of each quadrant is always kept.
            let (_, widest_dropped, _) =
                widths.select_nth_unstable_by(Self::MOST_SPANS - 4, |a, b| b.total_cmp(a));
            too_narrow = too_narrow.max(*widest_dropped);
        }
        let mut start = 0.0;
        self.spans.retain(|span| {
            let width = span.end - std::mem::replace(&mut start, span.end);
            width > too_narrow || span.end.fract() == 0.0
        });
    }

    /// Returns the fraction of the light that arrives at the offset `way` from the origin, if light
    /// goes `reach` past an edge. Every border of a shadow fades over one `pixel`.
    pub(crate) fn lets_through(&self, way: DVec2, reach: f64, pixel: f64) -> f64 {
        let way = if way.length() < 1e-6 { DVec2::new(1e-6, 0.0) } else { way };
        let distance = way.length();
        let width = pixel.min(distance);
        // The walk starts at a span that begins before the pixel does, and ends when it is past it.
        let first =
            self.span_at((bearing_of(way) - 0.53 * width / distance - 1e-5).rem_euclid(4.0));
        let (mut total, mut uncounted) = (0.0, 1.0);
        for span in self.spans[first..].iter().chain(&self.spans[..first]) {
            let beyond = smoothstep(span.end_direction().perp_dot(way) / width + 0.5);
            let before_edge = 1.0 - (distance - reach) * (span.line.dot(way) / distance).max(0.0);
            let lit = smoothstep(before_edge / (span.line.length() * pixel).max(1e-20) + 0.5);
            total += (uncounted - beyond) * lit;
            uncounted = beyond;
            if uncounted <= 0.0 {
                break;
            }
        }
        total
    }
}

impl ShadowSpan {
    /// The unit vector along which it ends.
    pub fn end_direction(&self) -> DVec2 {
        way_of(self.end).normalize()
    }
}

fn bearing_of(way: DVec2) -> f64 {
    let across = way.x / way.abs().element_sum();
    if way.y >= 0.0 { 1.0 - across } else { 3.0 + across }
}

/// The point of the diamond that has a bearing.
fn way_of(bearing: f64) -> DVec2 {
    let across = (bearing - 2.0).abs() - 1.0;
    DVec2::new(across, (1.0 - across.abs()).copysign(2.0 - bearing))
}
