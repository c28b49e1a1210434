//! Hit points in five colors.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Color {
    Red,
    Green,
    Blue,
    Black,
    White,
}

#[derive(Clone, Copy)]
pub struct Blood {
    pub total: i32,
    pub max: i32,
    pub colors: [i32; 5],
    worst_first: [Color; 5],
}

impl Blood {
    pub fn full(max: i32, worst_first: [Color; 5]) -> Blood {
        let mut colors = [0; 5];
        colors[worst_first[4] as usize] = max;
        Blood { total: max, max, colors, worst_first }
    }

    /// Returns the points regained.
    pub fn heal(&mut self, points: i32, color: Color) -> i32 {
        let regained = points.min(self.max - self.total);
        self.colors[color as usize] += regained;
        self.total += regained;
        regained
    }

    /// Returns the points lost.
    pub fn lose(&mut self, points: i32) -> i32 {
        let lost = points.min(self.total);
        self.total -= lost;
        let mut left = lost;
        for color in self.worst_first {
            let taken = left.min(self.colors[color as usize]);
            self.colors[color as usize] -= taken;
            left -= taken;
        }
        lost
    }

    /// One point from a meal, which at full Blood replaces the worst other color. Returns the points regained.
    pub fn digest(&mut self, color: Color) -> i32 {
        if self.total < self.max {
            return self.heal(1, color);
        }
        if let Some(&other) = self.worst_first.iter().find(|&&other| other != color && self.colors[other as usize] > 0)
        {
            self.colors[other as usize] -= 1;
            self.colors[color as usize] += 1;
        }
        0
    }

    /// Pays for a gap of up to 3 if that leaves half the maximum, and so never the last point.
    pub fn close_gap(&mut self, gap: i32, color: Color) -> bool {
        let pays = gap <= 3 && 2 * (self.total - gap) >= self.max && self.colors[color as usize] >= gap;
        if pays {
            self.colors[color as usize] -= gap;
            self.total -= gap;
        }
        pays
    }

    pub fn set_max(&mut self, max: i32) {
        self.max = max;
        if self.total > max {
            self.lose(self.total - max);
        }
    }
}
