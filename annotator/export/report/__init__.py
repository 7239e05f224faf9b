"""HTML reports: a page's records, the page itself with them marked, and the reasons for each label."""

from annotator.export.report.folder import ReportFolder

__all__ = ["ReportFolder"]
