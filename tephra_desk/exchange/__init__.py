"""Files that go in and out: fight scripts and exports."""
