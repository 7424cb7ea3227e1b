<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/saper_game/Saper">
    <file>style.css</file>
    <file>themes.css</file>
    <file>pages/advice.ui</file>
    <file>pages/analysis/page.ui</file>
    <file>pages/analysis/remarks.ui</file>
    <file>board/assistant/assistant.ui</file>
    <file>board/view.ui</file>
    <file>dialogs/board_setup.ui</file>
    <file>dialogs/calendar/calendar.ui</file>
    <file>dialogs/players.ui</file>
    <file>dialogs/preferences/preferences.ui</file>
    <file>dialogs/setup/setup.ui</file>
    <file>pages/game/page.ui</file>
    <file>pages/game/race_bar.ui</file>
    <file>pages/game/result_bar.ui</file>
    <file>pages/game/search_bar.ui</file>
    <file>pages/learn/page.ui</file>
    <file>pages/past_games/page.ui</file>
    <file>pages/practice/page.ui</file>
    <file>pages/review/page.ui</file>
    <file>pages/start/best_times.ui</file>
    <file>pages/start/other_games.ui</file>
    <file>pages/start/page.ui</file>
    <file>pages/start/player_button.ui</file>
    <file>pages/start/way.ui</file>
    <file>pages/statistics/overview.ui</file>
    <file>pages/statistics/page.ui</file>
    <file>widgets/counters.ui</file>
    <file>widgets/figures/figures.ui</file>
    <file>window/window.ui</file>
    <file alias="icons/scalable/apps/io.github.saper_game.Saper.svg">icons/io.github.saper_game.Saper.svg</file>
  </gresource>
  <gresource prefix="/io/github/saper_game/Saper/icons/scalable/actions">
    <file alias="saper-board-symbolic.svg">icons/actions/saper-board-symbolic.svg</file>
    <file alias="saper-calendar-symbolic.svg">icons/actions/saper-calendar-symbolic.svg</file>
    <file alias="saper-clock-symbolic.svg">icons/actions/saper-clock-symbolic.svg</file>
    <file alias="saper-daily-symbolic.svg">icons/actions/saper-daily-symbolic.svg</file>
    <file alias="saper-edit-symbolic.svg">icons/actions/saper-edit-symbolic.svg</file>
    <file alias="saper-explosion-symbolic.svg">icons/actions/saper-explosion-symbolic.svg</file>
    <file alias="saper-figures-symbolic.svg">icons/actions/saper-figures-symbolic.svg</file>
    <file alias="saper-filter-symbolic.svg">icons/actions/saper-filter-symbolic.svg</file>
    <file alias="saper-flag-symbolic.svg">icons/actions/saper-flag-symbolic.svg</file>
    <file alias="saper-flag-tap-symbolic.svg">icons/actions/saper-flag-tap-symbolic.svg</file>
    <file alias="saper-hint-symbolic.svg">icons/actions/saper-hint-symbolic.svg</file>
    <file alias="saper-keys-symbolic.svg">icons/actions/saper-keys-symbolic.svg</file>
    <file alias="saper-learn-symbolic.svg">icons/actions/saper-learn-symbolic.svg</file>
    <file alias="saper-luck-symbolic.svg">icons/actions/saper-luck-symbolic.svg</file>
    <file alias="saper-mine-symbolic.svg">icons/actions/saper-mine-symbolic.svg</file>
    <file alias="saper-mistake-symbolic.svg">icons/actions/saper-mistake-symbolic.svg</file>
    <file alias="saper-next-mistake-symbolic.svg">icons/actions/saper-next-mistake-symbolic.svg</file>
    <file alias="saper-next-waste-symbolic.svg">icons/actions/saper-next-waste-symbolic.svg</file>
    <file alias="saper-picture-symbolic.svg">icons/actions/saper-picture-symbolic.svg</file>
    <file alias="saper-question-symbolic.svg">icons/actions/saper-question-symbolic.svg</file>
    <file alias="saper-rescue-symbolic.svg">icons/actions/saper-rescue-symbolic.svg</file>
    <file alias="saper-safe-symbolic.svg">icons/actions/saper-safe-symbolic.svg</file>
    <file alias="saper-sides-symbolic.svg">icons/actions/saper-sides-symbolic.svg</file>
    <file alias="saper-start-symbolic.svg">icons/actions/saper-start-symbolic.svg</file>
    <file alias="saper-statistics-symbolic.svg">icons/actions/saper-statistics-symbolic.svg</file>
    <file alias="saper-time-map-symbolic.svg">icons/actions/saper-time-map-symbolic.svg</file>
    <file alias="saper-waste-symbolic.svg">icons/actions/saper-waste-symbolic.svg</file>
    <file alias="saper-wrong-flag-symbolic.svg">icons/actions/saper-wrong-flag-symbolic.svg</file>
  </gresource>
</gresources>
