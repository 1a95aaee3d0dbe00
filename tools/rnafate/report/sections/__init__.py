"""What each kind of table adds to the report: findings, plots and rows."""
