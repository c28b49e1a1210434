//! Tables for people to read, in the terminal and on the page.

#[derive(Clone, Debug)]
pub struct Table {
    pub title: String,
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
    pub(super) in_terminal: bool,
    pub(super) on_page: bool,
}

#[derive(Clone, Debug)]
pub struct Column {
    pub heading: String,
    /// Figures are set flush right and never wrapped.
    pub is_figures: bool,
}

#[derive(Clone, Debug)]
pub enum Row {
    /// Names the rows that follow it.
    Group(String),
    Cells(Vec<String>),
}

impl Table {
    pub fn new(title: impl Into<String>) -> Table {
        Table { title: title.into(), columns: Vec::new(), rows: Vec::new(), in_terminal: true, on_page: true }
    }

    /// Adds a column of words.
    pub fn text(mut self, heading: impl Into<String>) -> Table {
        self.columns.push(Column { heading: heading.into(), is_figures: false });
        self
    }

    /// Adds a column of figures.
    pub fn figures(mut self, heading: impl Into<String>) -> Table {
        self.columns.push(Column { heading: heading.into(), is_figures: true });
        self
    }

    pub fn page_only(self) -> Table {
        Table { in_terminal: false, ..self }
    }

    /// For the short form of a table that the page has in full.
    pub fn terminal_only(self) -> Table {
        Table { on_page: false, ..self }
    }

    pub fn group(&mut self, name: impl Into<String>) {
        self.rows.push(Row::Group(name.into()));
    }

    /// Adds a row, with a cell for each column.
    pub fn row(&mut self, cells: impl IntoIterator<Item = impl Into<String>>) {
        self.rows.push(Row::Cells(cells.into_iter().map(Into::into).collect()));
    }
}
