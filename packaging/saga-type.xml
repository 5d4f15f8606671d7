<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-tephra-saga">
    <comment>Tephra saga</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="tephra-desk"/>
    <glob pattern="*.tephra"/>
  </mime-type>
</mime-info>
