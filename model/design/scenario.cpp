#include "model/design/scenario.h"

namespace fabricscape {

void visitFields(FieldVisitor& fields, Failure& failure)
{
    using enum Presence;
    fields.texts({"names"}, failure.names);
    fields.number({"remaining", IfSet}, failure.remaining, {0, 1});
    fields.number({"down_share", IfSet}, failure.downShare, {0, 0.99});
    fields.text({"label", IfSet}, failure.label);
}

void visitFields(FieldVisitor& fields, Scenario& scenario)
{
    fields.text({"name", Presence::Required, "Name"}, scenario.name);
    fields.list({"failures"}, scenario.failures, mostFailures);
}

void visitFields(FieldVisitor& fields, Reliability& reliability)
{
    using enum Presence;
    constexpr Bounds years{0.001, 1e9};
    fields.number({"link_years", Defaulted, "Years between failures: an optical link"}, reliability.linkYears, years);
    fields.number({"switch_years", Defaulted, "A switch"}, reliability.switchYears, years);
    fields.number({"scale_up_chip_years", Defaulted, "A scale-up switch chip (estimate)"}, reliability.scaleUpChipYears,
                  years);
    fields.number({"scale_up_trace_years", Defaulted, "A scale-up link on a board (estimate)"},
                  reliability.scaleUpTraceYears, years);
    fields.number({"gpu_years", Defaulted, "A GPU"}, reliability.gpuYears, years);
    fields.number({"memory_years", Defaulted, "A GPU's memory"}, reliability.memoryYears, years);
    fields.number({"adapter_years", Defaulted, "An adapter"}, reliability.adapterYears, years);
    fields.number({"software_years", Defaulted, "A server's software"}, reliability.softwareYears, years);
    fields.number({"host_years", Defaulted, "The rest of a server"}, reliability.hostYears, years);
    fields.number({"copper_share", Defaulted, "Copper's rate, as a share of optics'"}, reliability.copperShare,
                  {0, 100});
    fields.number({"co_packaged_share", Defaulted, "A co-packaged end's, of a module's"}, reliability.coPackagedShare,
                  {0, 100});
    fields.number({"checkpoint_s", Defaulted, "Saving a checkpoint, s"}, reliability.checkpointS, {0.001, 1e6});
    fields.number({"restart_s", Defaulted, "A restart, s"}, reliability.restartS, {0, 1e6});
    fields.number({"step_s", Defaulted, "A step, lost when rebuilding, s"}, reliability.stepS, {0.001, 1e6});
    fields.number({"regroup_s", Defaulted, "Replicas regrouping, s (estimate)"}, reliability.regroupS, {0, 1e6});
    fields.integer({"replica_gpus", IfSet, "GPUs in a replica"}, reliability.replicaGpus, {0, 5e6});
    fields.choice({"recovery", IfSet, "Recovery"}, reliability.recovery);
    fields.flag({"no_spares", IfSet, "No spare servers"}, reliability.lacksSpares);
    fields.number({"repair_hours", Defaulted, "A repair, hours"}, reliability.repairHours, {0.01, 1e4});
    fields.number({"days", Defaulted, "Days of training"}, reliability.days, {0.01, 3650});
    fields.flag({"failover", Defaulted, "Fail over through a neighbor"}, reliability.failover);
}

} // namespace fabricscape
