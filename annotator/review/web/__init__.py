"""The review page. Each of its pages is a blueprint with a template, listed in `app.PAGES`."""
