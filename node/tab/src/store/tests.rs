use redb::BackendError;

use super::*;

/// A file that forgets what was not flushed when its power is cut, and that can be made to fail.
#[derive(Clone, Debug, Default)]
struct FakeFile(Arc<Mutex<Contents>>);

#[derive(Debug, Default)]
struct Contents {
    written: Vec<u8>,
    flushed: Vec<u8>,
    /// How many more changes succeed, if not all.
    changes_left: Option<usize>,
    quota: Option<u64>,
}

impl FakeFile {
    fn change(&self, change: impl FnOnce(&mut Contents)) -> Result<(), BackendError> {
        let mut contents = self.0.lock().unwrap();
        if let Some(left) = &mut contents.changes_left {
            *left = left.checked_sub(1).ok_or(BackendError::Io(io::Error::other("cut")))?;
        }
        change(&mut contents);
        Ok(())
    }

    /// What a killed browser leaves, or with `power_cut` a killed machine.
    fn remains(&self, power_cut: bool) -> FakeFile {
        let contents = self.0.lock().unwrap();
        let left = if power_cut { &contents.flushed } else { &contents.written };
        let (written, flushed) = (left.clone(), left.clone());
        FakeFile(Arc::new(Mutex::new(Contents { written, flushed, ..Contents::default() })))
    }

    fn store(&self) -> Store {
        Store::open(self.clone(), || Duration::from_secs(100)).unwrap()
    }
}

impl StorageBackend for FakeFile {
    fn len(&self) -> Result<u64, BackendError> {
        Ok(self.0.lock().unwrap().written.len() as u64)
    }

    fn read(&self, offset: u64, out: &mut [u8]) -> Result<(), BackendError> {
        out.copy_from_slice(&self.0.lock().unwrap().written[offset as usize..][..out.len()]);
        Ok(())
    }

    fn set_len(&self, length: u64) -> Result<(), BackendError> {
        if self.0.lock().unwrap().quota.is_some_and(|quota| length > quota) {
            return Err(BackendError::Io(ErrorKind::StorageFull.into()));
        }
        self.change(|contents| contents.written.resize(length as usize, 0))
    }

    fn sync_data(&self) -> Result<(), BackendError> {
        self.change(|contents| contents.flushed.clone_from(&contents.written))
    }

    fn write(&self, offset: u64, data: &[u8]) -> Result<(), BackendError> {
        self.change(|contents| {
            contents.written[offset as usize..][..data.len()].copy_from_slice(data)
        })
    }
}

fn read(store: &Store, path: &str) -> Vec<u8> {
    store.read(path.as_ref(), usize::MAX).unwrap()
}

#[test]
fn files_behave_as_on_a_computer() {
    let store = FakeFile::default().store();
    let [one, two, deep] = ["home/a/one", "home/a/two", "home/a/in/deep"].map(Path::new);
    let long: Vec<u8> = (0..200_000).map(|index| (index % 251) as u8).collect();
    store.create(one, &long).unwrap();
    store.create(deep, b"").unwrap();
    store.create("home/ab".as_ref(), b"").unwrap();
    assert_eq!(store.create(one, b"").unwrap_err().kind(), ErrorKind::AlreadyExists);
    assert_eq!(store.read(one, long.len()).unwrap(), long);
    assert_eq!(store.read(one, long.len() - 1).unwrap_err().kind(), ErrorKind::FileTooLarge);
    assert_eq!(store.read(two, 9).unwrap_err().kind(), ErrorKind::NotFound);
    assert_eq!(store.list("home/a".as_ref()).unwrap(), [Path::new("home/a/in"), one]);

    let revision = store.stamp(one).unwrap().revision;
    store.replace(one, b"short").unwrap();
    assert_ne!(store.stamp(one).unwrap().revision, revision);
    store.set_modified(one, Duration::from_secs(7)).unwrap();
    assert_eq!(store.rename(one, deep).unwrap_err().kind(), ErrorKind::AlreadyExists);
    store.rename(one, two).unwrap();
    assert_eq!([one, two].map(|path| store.modified(path)), [None, Some(Duration::from_secs(7))]);
    assert_eq!(read(&store, "home/a/two"), b"short");
    store.remove(two).unwrap();
    assert_eq!(store.remove(two).unwrap_err().kind(), ErrorKind::NotFound);

    let lock = store.lock(one).unwrap();
    assert_eq!(store.lock(one).err().unwrap().kind(), ErrorKind::WouldBlock);
    drop(lock);
    assert!(!store.is_locked(one));
}

#[test]
fn a_log_is_cut_and_added_to() {
    let store = FakeFile::default().store();
    let mut log = store.create_log("log".as_ref()).unwrap();
    for (added, kept) in [("abcdef", 4), ("ghi", 2), ("jkl", 5)] {
        log.append(added.as_bytes()).unwrap();
        log.truncate(kept).unwrap();
        log.sync().unwrap();
    }
    assert_eq!(read(&store, "log"), b"abjkl");
}

#[test]
fn whatever_was_synced_outlasts_a_crash_at_any_write() {
    let start = FakeFile::default();
    start.store().create("log".as_ref(), b"").unwrap();
    for changes in 0.. {
        let file = start.remains(true);
        let mut log = file.store().open_log("log".as_ref()).unwrap();
        file.0.lock().unwrap().changes_left = Some(changes);
        let synced = (0..3).take_while(|_| log.append(&[7; 300]).and(log.sync()).is_ok()).count();
        for power_cut in [false, true] {
            let left = read(&file.remains(power_cut).store(), "log");
            assert!([synced, synced + 1].map(|records| vec![7; 300 * records]).contains(&left));
        }
        if synced == 3 {
            return assert!(changes > 3);
        }
    }
}

#[test]
fn a_crash_while_the_database_is_first_made_leaves_one_that_opens() {
    for changes in 0.. {
        let file = FakeFile::default();
        file.0.lock().unwrap().changes_left = Some(changes);
        let was_made = Store::open(file.clone(), || Duration::ZERO).is_ok();
        file.remains(false).store().create("key".as_ref(), b"").unwrap();
        if was_made {
            return;
        }
    }
}

#[test]
fn a_damaged_database_is_refused_and_left_as_it_is() {
    let file = FakeFile::default();
    file.store().create("key".as_ref(), b"secret").unwrap();
    file.0.lock().unwrap().written[..4096].fill(0);
    let before = file.0.lock().unwrap().written.clone();
    assert!(Store::open(file.clone(), || Duration::ZERO).is_err());
    assert!(file.0.lock().unwrap().written == before);
}

#[test]
fn a_full_store_says_so_and_can_still_be_read_and_emptied() {
    let file = FakeFile::default();
    let store = file.store();
    file.0.lock().unwrap().quota = Some(4 << 20);
    let add = |number: usize| store.create(format!("f/{number}").as_ref(), &[1; 100_000]);
    let (full_at, error) = (0..).find_map(|number| Some((number, add(number).err()?))).unwrap();
    assert_eq!(error.kind(), ErrorKind::StorageFull);
    assert_eq!(store.list("f".as_ref()).unwrap().len(), full_at);
    assert_eq!(read(&store, "f/0"), [1; 100_000]);
    (0..3).for_each(|number| store.remove(format!("f/{number}").as_ref()).unwrap());
    add(full_at).unwrap();
}
