<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/saper_game/Saper">
  </gresource>
</gresources>
