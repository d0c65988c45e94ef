from consult.reports.chain import jobs
from jyotisha.celery import app


@app.task
def run_report_job(key: str) -> None:
    jobs.run(key)
