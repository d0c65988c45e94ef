# Build from the repository's root: docker build --file deploy/Dockerfile .
FROM python:3.11-slim-bookworm AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/jyotisha && /opt/jyotisha/bin/pip install --no-cache-dir --constraint requirements.txt .

FROM python:3.11-slim-bookworm
RUN useradd --uid 1000 --home-dir /data --create-home jyotisha
COPY --from=build /opt/jyotisha /opt/jyotisha
ENV PATH=/opt/jyotisha/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    OPENBLAS_NUM_THREADS=1 \
    JYOTISHA_PRODUCTION=1 \
    MALLOC_ARENA_MAX=2 \
    JYOTISHA_HOME=/data
USER 1000
WORKDIR /data
EXPOSE 8000
CMD ["jyotisha", "web", "--host", "0.0.0.0"]
