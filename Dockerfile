# UNTESTED: this image has never been built.
FROM node:22-slim AS build
WORKDIR /source
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts
COPY . .
# `npm ci` installs the versions in the lock file. Installing the packed tarball would resolve them again.
RUN npm run build \
  && mkdir /opt/keywitness \
  && cp -r .npmrc LICENSE package.json package-lock.json dist prisma schema.graphql /opt/keywitness \
  && cd /opt/keywitness \
  && npm ci --omit=dev --ignore-scripts \
  && chmod +x dist/cli/main.js

FROM node:22-slim
COPY --from=build /opt/keywitness /opt/keywitness
RUN install -d -o node -g node -m 700 /data && ln -s /opt/keywitness/dist/cli/main.js /usr/local/bin/keywitness
ENV NODE_ENV=production HOST=0.0.0.0 PORT=4000 KEYWITNESS_DATA_DIR=/data
USER node
VOLUME /data
EXPOSE 4000
HEALTHCHECK --start-period=60s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/readyz`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["keywitness"]
CMD ["serve"]
