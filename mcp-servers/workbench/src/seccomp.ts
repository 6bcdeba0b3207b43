// The system calls that the sandbox refuses, as a classic BPF program for bwrap's --seccomp.
import { constants } from "node:os";

const { EAGAIN, ENETUNREACH, EPERM } = constants.errno;

/** A call's number on each processor. Some old calls exist only on x64. */
type Numbers = readonly [x64: number, arm64?: number];

const REFUSED: readonly { errno: number; calls: Record<string, Numbers> }[] = [
  // RLIMIT_NPROC does not bind root. And with one process, its memory limit is the sandbox's.
  { errno: EAGAIN, calls: { clone: [56, 220], clone3: [435, 435], fork: [57], vfork: [58] } },
  // A network namespace does not cover every family of socket: vsock reaches the hypervisor.
  { errno: ENETUNREACH, calls: { socket: [41, 198] } },
  // Memory that RLIMIT_AS does not count.
  {
    errno: EPERM,
    calls: {
      memfd_create: [319, 279],
      memfd_secret: [447, 447],
      mq_open: [240, 180],
      msgget: [68, 186],
      semget: [64, 190],
      shmget: [29, 194],
    },
  },
  // The host's keyrings and kernel log.
  {
    errno: EPERM,
    calls: { add_key: [248, 217], keyctl: [250, 219], request_key: [249, 218], syslog: [103, 116] },
  },
  // Ways to outlive the server, to wake up between calls, or to mount a disk without a limit.
  {
    errno: EPERM,
    calls: { prctl: [157, 167], setns: [308, 268], timer_create: [222, 107], unshare: [272, 97] },
  },
  // Large parts of the kernel that Python has no use for.
  {
    errno: EPERM,
    calls: {
      bpf: [321, 280],
      io_uring_setup: [425, 425],
      perf_event_open: [298, 241],
      ptrace: [101, 117],
      userfaultfd: [323, 282],
    },
  },
];

const PROCESSORS: Partial<Record<string, { column: 0 | 1; auditArch: number }>> = {
  x64: { column: 0, auditArch: 0xc000003e },
  arm64: { column: 1, auditArch: 0xc00000b7 },
};

const OPCODE = { load: 0x20, ifEqual: 0x15, ifAtLeast: 0x35, answer: 0x06 };
const OFFSET = { number: 0, arch: 4 };
const VERDICT = { allow: 0x7fff0000, errno: 0x00050000, kill: 0x80000000 };
/** x32 has the same calls under other numbers, from here up. */
const FIRST_X32_CALL = 0x40000000;

function instruction(
  opcode: number,
  operand: number,
  { skipIfTrue = 0, skipIfFalse = 0 } = {},
): Buffer {
  const bytes = Buffer.alloc(8);
  bytes.writeUInt16LE(opcode, 0);
  bytes.writeUInt8(skipIfTrue, 2);
  bytes.writeUInt8(skipIfFalse, 3);
  bytes.writeUInt32LE(operand, 4);
  return bytes;
}

export function seccompFilter(): Buffer {
  const processor = PROCESSORS[process.arch];
  if (!processor) throw new Error(`The sandbox runs on x64 and arm64, not on ${process.arch}`);

  const refusals = REFUSED.flatMap(({ errno, calls }) =>
    Object.values(calls)
      .flatMap((numbers) => numbers[processor.column] ?? [])
      .flatMap((number) => [
        instruction(OPCODE.ifEqual, number, { skipIfFalse: 1 }),
        instruction(OPCODE.answer, VERDICT.errno + errno),
      ]),
  );
  return Buffer.concat([
    instruction(OPCODE.load, OFFSET.arch),
    instruction(OPCODE.ifEqual, processor.auditArch, { skipIfTrue: 1 }),
    instruction(OPCODE.answer, VERDICT.kill),
    instruction(OPCODE.load, OFFSET.number),
    instruction(OPCODE.ifAtLeast, FIRST_X32_CALL, { skipIfFalse: 1 }),
    instruction(OPCODE.answer, VERDICT.kill),
    ...refusals,
    instruction(OPCODE.answer, VERDICT.allow),
  ]);
}
