"""The tables of a saga file."""

from sqlalchemy import Boolean, Column, Index, Integer, LargeBinary, MetaData, Table, Text

APPLICATION_ID = int.from_bytes(b"TPHR")

metadata = MetaData()

# Facts about the file and about where the narrator is in it. Undo does not touch them.
facts = Table(
    "facts",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

documents = Table(
    "documents",
    metadata,
    Column("id", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("body", Text, nullable=False),
    Index("documents_by_kind", "kind"),
)

steps = Table(
    "steps",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("scope", Text, nullable=False),  # The document whose history this is.
    Column("label", Text, nullable=False),
    Column("undone", Boolean, nullable=False),
    Column("script", Text, nullable=False),  # The command and its dice, as a fight script's step.
    Column("log", Text, nullable=False),
    Column("images", LargeBinary),  # Null once the step is too old to undo.
    Column(
        "time", Integer, nullable=False, server_default="0"
    ),  # Seconds since 1970; 0 if unknown.
    Index("steps_by_scope", "scope", "undone", "id"),
    sqlite_autoincrement=True,
)
