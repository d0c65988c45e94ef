from rectification.scoring_jobs import request_scoring

__all__ = ["request_scoring"]
