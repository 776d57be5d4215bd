FROM python:3.13-slim

COPY . /source
RUN pip install --no-cache-dir /source && rm -r /source \
    && useradd --create-home warcamp && install -d -o warcamp -m 700 /data \
    && ln -s /data /srv/warcamp

USER warcamp
# An env file that leaves WARCAMP_DB empty gets the default path, which the link keeps in /data.
ENV WARCAMP_DB=/data/warcamp.db XDG_DATA_HOME=/srv NUMBA_CACHE_DIR=/data/cache
VOLUME /data
ENTRYPOINT ["warcamp"]
CMD ["run"]
