//! The frame of a web page that needs no other file and no network.

use super::escape;

/// The content security policy, with which the browser stops the page from fetching anything.
const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'";

/// A whole page. Only its `title` is escaped here.
pub fn html(title: &str, style: &str, body: &str, script: &str) -> String {
    let title = escape::markup(title);
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
{body}<script type="module">
{script}</script>
</body>
</html>
"#
    )
}
