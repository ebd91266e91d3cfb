<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/thunkscope/Thunkscope">
    <file>band-table.ui</file>
    <file>banner.ui</file>
    <file>chart-controls.ui</file>
    <file>chart-pane.ui</file>
    <file>choice-menu.ui</file>
    <file>compare-bar.ui</file>
    <file>cost-tree.ui</file>
    <file>export-dialog.ui</file>
    <file>flame-pane.ui</file>
    <file>legend.ui</file>
    <file>note-editor.ui</file>
    <file>run-view.ui</file>
    <file>search-bar.ui</file>
    <file>shortcuts.ui</file>
    <file>source-pane.ui</file>
    <file>start-page.ui</file>
    <file>stats-panel.ui</file>
    <file>window.ui</file>
    <file>style.css</file>
    <file compressed="true">example/etl-batches.hp</file>
    <file compressed="true">example/etl-batches.hs</file>
    <file compressed="true">example/etl-batches.prof</file>
    <file compressed="true">example/etl-batches.stats</file>
    <file alias="icons/scalable/apps/io.github.thunkscope.Thunkscope.svg">icons/io.github.thunkscope.Thunkscope.svg</file>
  </gresource>
</gresources>
