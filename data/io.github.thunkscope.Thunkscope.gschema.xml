<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <schema id="io.github.thunkscope.Thunkscope" path="/io/github/thunkscope/Thunkscope/">
    <key name="window-size" type="(iib)">
      <default>(1280, 800, false)</default>
      <summary>The window's width and height, and whether it is maximized</summary>
    </key>
    <key name="stats-width" type="i">
      <default>330</default>
      <summary>The width of the stats panel</summary>
    </key>
    <key name="tables-height" type="i">
      <default>250</default>
      <summary>The height of the pane under the chart</summary>
    </key>
    <key name="style" type="s">
      <choices>
        <choice value="system"/>
        <choice value="light"/>
        <choice value="dark"/>
      </choices>
      <default>"system"</default>
      <summary>Light, dark or as the desktop prefers</summary>
    </key>
    <key name="recent-runs" type="aaay">
      <default>[]</default>
      <summary>The files of each recent run, newest first</summary>
    </key>
    <key name="source-folder" type="ay">
      <default>b""</default>
      <summary>Where to look for source files that are not beside a profile</summary>
    </key>
  </schema>
</schemalist>
