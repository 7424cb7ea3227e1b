<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <schema id="io.github.saper_game.Saper" path="/io/github/saper_game/Saper/">
    <key name="player-name" type="s">
      <default>""</default>
      <summary>The player’s name; empty for the account’s name</summary>
    </key>
    <key name="exact-player" type="may">
      <default>nothing</default>
      <summary>The chosen player’s stored name in UTF-8, if player-name cannot hold it exactly</summary>
    </key>
    <key name="board" type="s">
      <default>"8x8x12"</default>
      <summary>The last answer in the setup dialog, as WIDTHxHEIGHTxMINES</summary>
    </key>
    <key name="custom-size" type="b">
      <default>true</default>
      <summary>Whether that size was typed rather than chosen from the presets</summary>
    </key>
    <key name="mode" type="s">
      <choices>
        <choice value="classic"/>
        <choice value="opening"/>
        <choice value="no-guess"/>
        <choice value="fair"/>
      </choices>
      <default>"classic"</default>
      <summary>The last mode chosen in the setup dialog</summary>
    </key>
    <key name="grade" type="s">
      <choices>
        <choice value="any"/>
        <choice value="easy"/>
        <choice value="medium"/>
        <choice value="hard"/>
        <choice value="fiendish"/>
        <choice value="diabolical"/>
      </choices>
      <default>"any"</default>
      <summary>The last difficulty chosen for No Guess in the setup dialog</summary>
    </key>
    <key name="strict" type="b">
      <default>false</default>
      <summary>Whether Strict was last chosen for Fair in the setup dialog</summary>
    </key>
    <key name="last-played" type="(ss)">
      <default>("", "")</default>
      <summary>The board and mode whose best times the start page shows; empty before the first game</summary>
    </key>
    <key name="large-boards" type="b">
      <default>false</default>
      <summary>Allow typed sizes up to 100 instead of 15</summary>
    </key>
    <key name="question-marks" type="b">
      <default>true</default>
      <summary>Marking a flag again turns it into a question mark</summary>
    </key>
    <key name="win-by-flagging" type="b">
      <default>true</default>
      <summary>Flagging every mine and nothing else wins</summary>
    </key>
    <key name="warn-too-many-flags" type="b">
      <default>false</default>
      <summary>Highlight numbers that touch too many flags</summary>
    </key>
    <key name="dim-finished-numbers" type="b">
      <default>false</default>
      <summary>Dim numbers that have nothing left to open or flag</summary>
    </key>
    <key name="flag-from-numbers" type="b">
      <default>false</default>
      <summary>A click on a number whose closed neighbours must all be mines flags them</summary>
    </key>
    <key name="chord-by-click" type="b">
      <default>true</default>
      <summary>A left click or a tap on a number chords</summary>
    </key>
    <key name="keys-follow-pointer" type="b">
      <default>false</default>
      <summary>The keys that open, mark and chord act on the cell under the pointer</summary>
    </key>
    <key name="board-keys" type="a{ss}">
      <default>{}</default>
      <summary>The changed keys of open, mark, chord, up, left, down and right, by their GDK names</summary>
    </key>
    <key name="hide-clock" type="b">
      <default>false</default>
      <summary>The clock is hidden until the game has ended</summary>
    </key>
    <key name="sounds" type="b">
      <default>false</default>
      <summary>Moves, wins and losses make a sound</summary>
    </key>
    <key name="tap-to-flag" type="b">
      <default>false</default>
      <summary>A tap or a left click marks a closed cell</summary>
    </key>
    <key name="board-theme" type="s">
      <choices>
        <choice value="standard"/>
        <choice value="classic"/>
        <choice value="bold"/>
      </choices>
      <default>"standard"</default>
      <summary>The look of the board</summary>
    </key>
    <key name="cell-size" type="d">
      <range min="0" max="200"/>
      <default>0</default>
      <summary>The size of a cell in games and reviews, in pixels; 0 fits the board to the window</summary>
    </key>
    <key name="show-figures" type="b">
      <default>false</default>
      <summary>Whether a game’s figures are open beside its result and its review</summary>
    </key>
    <key name="include-imported" type="b">
      <default>true</default>
      <summary>Whether imported games enter the records and the charts of progress</summary>
    </key>
    <key name="progress-by-date" type="b">
      <default>false</default>
      <summary>Whether the charts of progress go by date, and not by game</summary>
    </key>
    <key name="window-width" type="i">
      <default>860</default>
      <summary>The window’s width</summary>
    </key>
    <key name="window-height" type="i">
      <default>640</default>
      <summary>The window’s height</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximized</summary>
    </key>
  </schema>
</schemalist>
