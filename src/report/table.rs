//! Tables for people to read, in the terminal and on the page.

#[derive(Clone, Debug)]
pub struct Table {
    pub title: String,
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
    /// Left out of the terminal text.
    pub page_only: bool,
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
        Table { title: title.into(), columns: Vec::new(), rows: Vec::new(), page_only: false }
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
        Table { page_only: true, ..self }
    }

    pub fn group(&mut self, name: impl Into<String>) {
        self.rows.push(Row::Group(name.into()));
    }

    /// Adds a row, with a cell for each column.
    pub fn row(&mut self, cells: impl IntoIterator<Item = impl Into<String>>) {
        self.rows.push(Row::Cells(cells.into_iter().map(Into::into).collect()));
    }
}
