//! The ODBC calls, loaded at run time. This is the only unsafe code in the workspace.
//!
//! IBM's `libdb2.so` has a 32-bit SQLLEN, where unixODBC and most drivers have 64 bits. So every cell is fetched as
//! text, and the length is read from a zeroed 64-bit slot in a way that is right for either width.

#![allow(unsafe_code)]

use std::ffi::{CStr, CString, c_void};
use std::path::Path;
use std::ptr::{null, null_mut};
use std::time::Duration;

use anyhow::{Result, anyhow, bail, ensure};
use libloading::Library;

use super::odbc_failure::explain_connect_failure;
use super::{MAX_ROWS, NOT_GROUPED, Rows};
use crate::secret::Secret;

type Handle = *mut c_void;

// The names and numbers of the ODBC specification, without their prefix `SQL_`.
const SUCCESS: i16 = 0;
const SUCCESS_WITH_INFO: i16 = 1;
const ENVIRONMENT: i16 = 1;
const CONNECTION: i16 = 2;
const STATEMENT: i16 = 3;
const NO_DATA: i16 = 100;
const NULL_DATA: i32 = -1;
const C_CHAR: i16 = 1;
const ATTR_ODBC_VERSION: i32 = 200;
const ATTR_ACCESS_MODE: i32 = 101;
const ATTR_LOGIN_TIMEOUT: i32 = 103;
const ATTR_QUERY_TIMEOUT: i32 = 0;
const INFO_DBMS_NAME: u16 = 17;
const OV_ODBC3: usize = 3;
const MODE_READ_ONLY: usize = 1;
const DRIVER_NOPROMPT: u16 = 0;

/// Our queries use five columns, and any further ones of a custom query are ignored.
const MAX_COLUMNS: i16 = 8;
const TEXT_BYTES: usize = 1024;

/// Calls a function of the library by name, with the given C types. Every ODBC function returns a 16-bit code.
macro_rules! call {
    ($library:expr, $name:literal $(, $argument:expr => $type:ty)*) => {
        // SAFETY: each use gives the signature of the ODBC 3 specification, handles that this module allocated and has
        // not freed, and buffers that outlive the call, with their true lengths.
        unsafe { $library.get::<unsafe extern "C" fn($($type),*) -> i16>($name).map(|function| function($($argument),*)) }
            .map_err(|_| anyhow!("the ODBC library has no function {}", $name))
    };
}

/// A handle that is freed with its owner.
struct OwnedHandle {
    library: &'static Library,
    kind: i16,
    handle: Handle,
}

pub(super) struct Connection {
    // Freed in this order.
    connection: OwnedHandle,
    _environment: OwnedHandle,
    timeout_seconds: usize,
}

impl Connection {
    pub(super) fn open(library: Option<&Path>, connection_string: &Secret, timeout: Duration) -> Result<Self> {
        let library = load(library)?;
        let environment = OwnedHandle::new(library, ENVIRONMENT, null_mut())?;
        environment.check(call!(library, "SQLSetEnvAttr", environment.handle => Handle, ATTR_ODBC_VERSION => i32, OV_ODBC3 => usize, 0 => i32)?)?;
        let connection = OwnedHandle::new(library, CONNECTION, environment.handle)?;
        let timeout_seconds = usize::try_from(timeout.as_secs().max(1))?;
        for (attribute, value) in [(ATTR_LOGIN_TIMEOUT, timeout_seconds), (ATTR_ACCESS_MODE, MODE_READ_ONLY)] {
            connection.optional(call!(library, "SQLSetConnectAttr", connection.handle => Handle, attribute => i32, value => usize, 0 => i32));
        }
        let text =
            CString::new(connection_string.expose()).map_err(|_| anyhow!("the connection string holds a NUL"))?;
        let length = i16::try_from(text.count_bytes())?;
        let code = call!(library, "SQLDriverConnect", connection.handle => Handle, null_mut() => Handle, text.as_ptr().cast() => *const u8, length => i16,
            null_mut() => *mut u8, 0 => i16, null_mut() => *mut i16, DRIVER_NOPROMPT => u16)?;
        connection.check(code).map_err(explain_connect_failure)?;
        Ok(Self { connection, _environment: environment, timeout_seconds })
    }

    /// The database product's name. Empty if the driver does not say.
    pub(super) fn product(&self) -> String {
        let OwnedHandle { library, handle, .. } = &self.connection;
        let mut name = [0_u8; 256];
        let mut length = 0_i16;
        self.connection.optional(call!(library, "SQLGetInfo", *handle => Handle, INFO_DBMS_NAME => u16, name.as_mut_ptr() => *mut u8, 255 => i16, &raw mut length => *mut i16));
        until_nul(&name)
    }

    pub(super) fn query(&self, sql: &str) -> Result<Rows> {
        let statement = self.statement()?;
        let sql = CString::new(sql)?;
        let length = i32::try_from(sql.count_bytes())?;
        statement.check(call!(statement.library, "SQLExecDirect", statement.handle => Handle, sql.as_ptr().cast() => *const u8, length => i32)?)?;
        let mut columns = 0_i16;
        statement.check(
            call!(statement.library, "SQLNumResultCols", statement.handle => Handle, &raw mut columns => *mut i16)?,
        )?;
        statement.rows(1..=u16::try_from(columns.min(MAX_COLUMNS))?)
    }

    /// The names of a table's columns, from the catalogue.
    pub(super) fn columns(&self, schema: &str, table: &str) -> Result<Vec<String>> {
        const COLUMN_NAME: u16 = 4;
        let statement = self.statement()?;
        let schema_length = i16::try_from(schema.len())?;
        let table_length = i16::try_from(table.len())?;
        let schema = CString::new(schema)?;
        let table = CString::new(table)?;
        let schema = if schema.is_empty() { null() } else { schema.as_ptr().cast() };
        statement.check(call!(statement.library, "SQLColumns", statement.handle => Handle, null() => *const u8, 0 => i16, schema => *const u8, schema_length => i16,
            table.as_ptr().cast() => *const u8, table_length => i16, null() => *const u8, 0 => i16)?)?;
        Ok(statement.rows(COLUMN_NAME..=COLUMN_NAME)?.into_iter().flatten().flatten().collect())
    }

    fn statement(&self) -> Result<OwnedHandle> {
        let statement = OwnedHandle::new(self.connection.library, STATEMENT, self.connection.handle)?;
        statement.optional(call!(statement.library, "SQLSetStmtAttr", statement.handle => Handle, ATTR_QUERY_TIMEOUT => i32, self.timeout_seconds => usize, 0 => i32));
        Ok(statement)
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.connection.optional(call!(self.connection.library, "SQLDisconnect", self.connection.handle => Handle));
    }
}

impl OwnedHandle {
    fn new(library: &'static Library, kind: i16, parent: Handle) -> Result<Self> {
        let mut handle: Handle = null_mut();
        let code = call!(library, "SQLAllocHandle", kind => i16, parent => Handle, &raw mut handle => *mut Handle)?;
        ensure!(matches!(code, SUCCESS | SUCCESS_WITH_INFO), "the ODBC library could not allocate a handle");
        Ok(Self { library, kind, handle })
    }

    /// Fetches these columns of all the rows of a statement that has been run.
    fn rows(&self, columns: std::ops::RangeInclusive<u16>) -> Result<Rows> {
        let mut rows = Rows::new();
        loop {
            match call!(self.library, "SQLFetch", self.handle => Handle)? {
                NO_DATA => return Ok(rows),
                code => self.check(code)?,
            }
            ensure!(rows.len() < MAX_ROWS, NOT_GROUPED);
            rows.push(columns.clone().map(|column| self.cell(column)).collect::<Result<_>>()?);
        }
    }

    fn cell(&self, column: u16) -> Result<Option<String>> {
        let mut text = [0_u8; TEXT_BYTES];
        let mut length = 0_i64;
        self.check(call!(self.library, "SQLGetData", self.handle => Handle, column => u16, C_CHAR => i16, text.as_mut_ptr() => *mut u8,
            TEXT_BYTES as isize - 1 => isize, &raw mut length => *mut i64)?)?;
        // NULL is all ones in either width and byte order, so it shows in the first four bytes.
        let is_null = length.to_ne_bytes()[..4] == NULL_DATA.to_ne_bytes();
        Ok(if is_null { None } else { Some(until_nul(&text)) })
    }

    /// Turns a return code that is not a success into the driver's own message.
    fn check(&self, code: i16) -> Result<()> {
        if matches!(code, SUCCESS | SUCCESS_WITH_INFO) {
            return Ok(());
        }
        let mut state = [0_u8; 8];
        let mut native = 0_i32;
        let mut message = [0_u8; TEXT_BYTES];
        let mut length = 0_i16;
        call!(self.library, "SQLGetDiagRec", self.kind => i16, self.handle => Handle, 1 => i16, state.as_mut_ptr() => *mut u8, &raw mut native => *mut i32,
            message.as_mut_ptr() => *mut u8, TEXT_BYTES as i16 - 1 => i16, &raw mut length => *mut i16)?;
        bail!("{} (SQLSTATE {})", until_nul(&message).trim(), until_nul(&state))
    }

    /// For calls that a driver is free not to support.
    fn optional(&self, outcome: Result<i16>) {
        if !matches!(outcome, Ok(SUCCESS | SUCCESS_WITH_INFO)) {
            tracing::debug!(?outcome, "the ODBC driver declined an optional call");
        }
    }
}

impl Drop for OwnedHandle {
    fn drop(&mut self) {
        self.optional(call!(self.library, "SQLFreeHandle", self.kind => i16, self.handle => Handle));
    }
}

/// A library stays loaded for good: drivers start threads and register exit handlers.
fn load(path: Option<&Path>) -> Result<&'static Library> {
    static LOADED: std::sync::Mutex<Vec<(std::path::PathBuf, &'static Library)>> = std::sync::Mutex::new(Vec::new());
    let advice = match path {
        Some(_) => "check library, and install unixODBC or the driver that it names",
        None => {
            "install unixODBC (Debian: unixodbc; Red Hat: unixODBC) and your database's driver, or set library to the driver itself"
        }
    };
    // A driver would bring a second C library into the process.
    ensure!(
        !cfg!(target_feature = "crt-static"),
        "this is a static build, which cannot load an ODBC driver; build the exporter from source"
    );
    let path = path.unwrap_or(Path::new("libodbc.so.2"));
    let mut loaded = LOADED.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
    if let Some((_, library)) = loaded.iter().find(|(known, _)| known == path) {
        return Ok(library);
    }
    // SAFETY: loading runs the library's initialisers, and the user has chosen it as an ODBC library.
    let library = unsafe { Library::new(path) }
        .map_err(|error| anyhow::Error::from(error).context(format!("cannot load {}; {advice}", path.display())))?;
    Ok(loaded.push_mut((path.to_owned(), Box::leak(Box::new(library)))).1)
}

fn until_nul(buffer: &[u8]) -> String {
    CStr::from_bytes_until_nul(buffer).map(|text| text.to_string_lossy().into_owned()).unwrap_or_default()
}
