FROM node:24 AS build
WORKDIR /source
COPY . .
RUN npm run build

FROM node:24-slim
RUN apt-get update && apt-get install --yes --no-install-recommends ca-certificates git && rm -r /var/lib/apt/lists
WORKDIR /opt/keelguard
COPY --from=build /source/package.json package.json
COPY --from=build /source/LICENSE LICENSE
COPY --from=build /source/NOTICE NOTICE
COPY --from=build /source/dist dist
RUN mkdir bin && for name in keelguard.js keelguard-webhook.mjs keelguard-controller.mjs; do ln -s ../dist/$name bin/${name%.*}; done
ENV PATH=/opt/keelguard/bin:$PATH
USER 65532:65532
CMD ["keelguard-webhook"]
