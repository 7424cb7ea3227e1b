//! Reads big-endian fields, and says where in the file one fails.

use crate::engine::{Cell, Grid, Layout, Params, SizeLimit};
use crate::formats::{FormatError, Part, Problem, mbf};

pub type Result<T> = std::result::Result<T, FormatError>;

#[derive(Clone)]
pub struct ByteReader<'a> {
    /// The file, up to the end of the section that is being read.
    file: &'a [u8],
    offset: usize,
    /// What is being read, for the error if it ends too soon.
    pub part: Part,
}

impl<'a> ByteReader<'a> {
    pub fn new(file: &'a [u8]) -> Self {
        Self { file, offset: 0, part: Part::Header }
    }

    pub fn offset(&self) -> usize {
        self.offset
    }

    pub fn rest(&self) -> &'a [u8] {
        &self.file[self.offset..]
    }

    /// An error located `back` bytes before the current offset.
    pub fn error_at(&self, back: usize, problem: Problem) -> FormatError {
        problem.at_byte(self.offset - back)
    }

    pub fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        let taken = self.rest().get(..count);
        let taken = taken.ok_or_else(|| Problem::EndsEarly(self.part).at_byte(self.file.len()))?;
        self.offset += count;
        Ok(taken)
    }

    /// Takes the next `length` bytes as a separate reader.
    pub fn section(&mut self, length: usize, part: Part) -> Result<Self> {
        let offset = self.offset;
        self.part = part;
        self.take(length)?;
        Ok(Self { file: &self.file[..self.offset], offset, part })
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let mut array = [0; N];
        array.copy_from_slice(self.take(N)?);
        Ok(array)
    }

    pub fn u8(&mut self) -> Result<u8> {
        self.array().map(u8::from_be_bytes)
    }

    pub fn u16(&mut self) -> Result<u16> {
        self.array().map(u16::from_be_bytes)
    }

    pub fn i16(&mut self) -> Result<i16> {
        self.array().map(i16::from_be_bytes)
    }

    pub fn u24(&mut self) -> Result<u32> {
        self.array().map(|[high, middle, low]| u32::from_be_bytes([0, high, middle, low]))
    }

    pub fn u32(&mut self) -> Result<u32> {
        self.array().map(u32::from_be_bytes)
    }

    pub fn length_prefixed_text(&mut self) -> Result<&'a [u8]> {
        let length = self.u8()?;
        self.take(length.into())
    }

    pub fn zero_terminated_text(&mut self) -> Result<&'a [u8]> {
        let length = self.rest().iter().position(|&byte| byte == 0).unwrap_or(self.rest().len());
        let text = self.take(length)?;
        self.take(1)?;
        Ok(text)
    }

    /// Validates a board's size. An error points at the last four bytes read.
    pub fn params(&self, width: u16, height: u16, mines: u16) -> Result<Params> {
        Params::new(width.into(), height.into(), mines.into(), SizeLimit::Large)
            .map_err(|error| self.error_at(4, Problem::Params(error)))
    }

    /// A byte each for the width and the height, and two for the mines.
    pub fn size(&mut self) -> Result<Params> {
        let (width, height, mines) = (self.u8()?, self.u8()?, self.u16()?);
        self.params(width.into(), height.into(), mines)
    }

    /// Reads two bytes per mine. `place` turns them into a column and a row counted from 1.
    pub fn mines(
        &mut self,
        params: Params,
        place: fn([u8; 2]) -> (usize, usize),
    ) -> Result<Layout> {
        let list = self.section(2 * params.mines(), Part::Mines)?;
        let places = list.rest().as_chunks().0.iter().map(|&pair| place(pair));
        mbf::layout(params.grid(), places)
            .map_err(|(index, problem)| problem.at_byte(list.offset + 2 * index))
    }

    /// A column and a row, counted from 0.
    pub fn cell(&mut self, grid: Grid) -> Result<Cell> {
        let [column, row] = self.array()?.map(usize::from);
        let outside = Problem::FlagOutside { column: column + 1, row: row + 1 };
        grid.cell(column, row).ok_or_else(|| self.error_at(2, outside))
    }

    pub fn cell_size(&mut self) -> Result<i32> {
        match self.u8()? {
            0 => Err(self.error_at(1, Problem::CellSize)),
            size => Ok(size.into()),
        }
    }
}
