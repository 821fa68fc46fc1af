FROM python:3.11-slim-bookworm AS build
WORKDIR /src
COPY . .
RUN python -m venv /opt/fleet-voyage \
    && /opt/fleet-voyage/bin/pip install --no-cache-dir --constraint requirements.txt .

FROM python:3.11-slim-bookworm
# A new volume takes its owner from the folder that it covers.
RUN useradd --uid 10001 --user-group --create-home voyage \
    && install --directory --owner voyage --group voyage --mode 700 /data /backups
COPY --from=build /opt/fleet-voyage /opt/fleet-voyage
ENV PATH=/opt/fleet-voyage/bin:$PATH FLEET_VOYAGE_DATA=/data PYTHONUNBUFFERED=1
USER 10001:10001
WORKDIR /home/voyage
VOLUME /data
EXPOSE 8000
CMD ["fleet-voyage", "serve", "--host", "0.0.0.0"]
