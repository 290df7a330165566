"""Text that would be more than text in one output or another."""

HOSTILE = [
    "</script><img src=x onerror=alert(1)>\"'&lt;",
    "`a``|[b](http://c.invalid) **d** @e \\| <i>",
    "=1+1",
    "\x1b[2Jred\u202e\uffff",
    "one\n# two\r[Game over]",
]
