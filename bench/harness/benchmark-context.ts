import { join } from "node:path";
import { Deployment } from "./deployment.js";
import { copyFirstUsers, KeystrokeSource } from "./real-typing.js";
import { SeededServer } from "./seeded-server.js";

/** The property names are keys of the `--json` output. `smallSite` and `largeSite` are user counts. */
export const FULL_SIZES = {
  smallSite: 100,
  largeSite: 1_000,
  /** The number of timed requests per median. */
  requests: 30,
  /** The duration of each load test. */
  loadSeconds: 3,
  longHistory: 200,
  thesisKeystrokes: 200_000,
  /** The fraction of each session limit that the largest session reaches. */
  largestSessionFraction: 1,
  exam: { students: 2_000, reviewers: 20, seconds: 300, closingSeconds: 60 },
};
export type Sizes = typeof FULL_SIZES;

export const QUICK_SIZES: Sizes = {
  smallSite: 10,
  largeSite: 30,
  requests: 5,
  loadSeconds: 1,
  longHistory: 30,
  thesisKeystrokes: 20_000,
  largestSessionFraction: 0.1,
  exam: { students: 100, reviewers: 2, seconds: 15, closingSeconds: 5 },
};

/** The probe size for which the targets are stated. */
export const PROBE_KEYSTROKE_COUNT = 500;
/** The factor by which the scaling targets increase the probe size and the user count. */
export const SCALE_FACTOR = 10;

/** The resources that the scenarios share for one kind of database. Each is created on first use. */
export class BenchmarkContext {
  readonly database: string;
  readonly keystrokeSource: KeystrokeSource;
  private readonly deployments: Deployment[] = [];
  private readonly seededServers = new Map<number, Promise<SeededServer>>();

  constructor(
    readonly dataDirectory: string,
    readonly sizes: Sizes,
    private readonly postgresUrl: string | null,
  ) {
    this.database = postgresUrl ? "PostgreSQL" : "Embedded database";
    this.keystrokeSource = new KeystrokeSource(dataDirectory);
  }

  async createDeployment(): Promise<Deployment> {
    const deployment = await Deployment.create(this.postgresUrl);
    this.deployments.push(deployment);
    return deployment;
  }

  /** Returns the shared server with `userCount` users. */
  getSeededServer(userCount: number): Promise<SeededServer> {
    const server = this.seededServers.get(userCount) ?? this.createSeededServer(userCount);
    this.seededServers.set(userCount, server);
    return server;
  }

  async createSeededServer(userCount: number): Promise<SeededServer> {
    const deployment = await this.createDeployment();
    const fullTablePath = join(this.dataDirectory, "klicke.csv.gz");
    if (userCount === FULL_SIZES.largeSite) return SeededServer.create(deployment, fullTablePath, this.keystrokeSource);
    const partialTablePath = join(deployment.directory, "essays.csv.gz");
    await copyFirstUsers(fullTablePath, partialTablePath, userCount);
    return SeededServer.create(deployment, partialTablePath, this.keystrokeSource);
  }

  async remove(): Promise<void> {
    for (const deployment of this.deployments.splice(0)) await deployment.remove();
    this.seededServers.clear();
  }
}
