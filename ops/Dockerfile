# Build from the repository's root: docker build -f ops/Dockerfile .
FROM python:3.14-slim

COPY . /source
RUN pip install --no-cache-dir --only-binary :all: -c /source/constraints.txt /source \
    && rm -r /source \
    && useradd --create-home --uid 10001 friendprint

USER 10001
WORKDIR /home/friendprint
ENV PYTHONUNBUFFERED=1
ENTRYPOINT ["friendprint"]
CMD ["--help"]
