"""The visitor's front page. It needs only a `Host`, so any host of web pages can show it."""
