//! The linter's only calls that not every system has. Each has a cautious answer for the others.

#[cfg(not(unix))]
pub(super) use elsewhere::{can_stand_in, is_behind};
#[cfg(unix)]
pub(super) use unix::{can_stand_in, is_behind};

#[cfg(unix)]
mod unix {
    use std::fs::{File, Metadata};
    use std::os::fd::AsFd;
    use std::os::unix::fs::{MetadataExt, fchown};

    /// Whether `stream` leads to `file`. A stream that is closed leads nowhere.
    pub(crate) fn is_behind(file: &Metadata, stream: impl AsFd) -> bool {
        let behind = stream.as_fd().try_clone_to_owned().and_then(|stream| File::from(stream).metadata());
        behind.is_ok_and(|behind| behind.dev() == file.dev() && behind.ino() == file.ino())
    }

    /// Gives `copy` the file's owner, and says whether renaming it over the file would then lose nothing.
    pub(crate) fn can_stand_in(copy: &File, file: &File, metadata: &Metadata) -> bool {
        metadata.nlink() == 1
            && !has_extended_attributes(file)
            // It may have inherited an access list from the folder.
            && !has_extended_attributes(copy)
            && fchown(copy, Some(metadata.uid()), Some(metadata.gid())).is_ok()
    }

    /// Access lists and security labels are stored as these. A file system that cannot list them has none.
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    fn has_extended_attributes(file: &File) -> bool {
        rustix::fs::flistxattr(file, &mut [0_u8; 0]).is_ok_and(|bytes_needed| bytes_needed > 0)
    }

    #[cfg(not(any(target_os = "linux", target_os = "macos")))]
    fn has_extended_attributes(_: &File) -> bool {
        false
    }
}

#[cfg(not(unix))]
mod elsewhere {
    use std::fs::{File, Metadata};

    pub(crate) fn is_behind<Stream>(_: &Metadata, _: Stream) -> bool {
        false
    }

    /// Writing into the file itself keeps its access list.
    pub(crate) fn can_stand_in(_: &File, _: &File, _: &Metadata) -> bool {
        false
    }
}
