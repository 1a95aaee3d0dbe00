"""Change each RNA, predict again, and test what the change did."""
