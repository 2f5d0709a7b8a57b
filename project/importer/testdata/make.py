"""Writes the made-up files in this folder, with libraries other than those that read them.

Needs h5py, numpy and scipy. Each signal has 200 samples at 10 Hz from 1 s, and rises from 0 to 199.
"""
import h5py
import numpy as np
import scipy.io

time, ramp = 1 + np.arange(200) / 10, np.arange(200.0)
pulses = ((ramp // 25) % 2).astype(float)  # four, the last still high at the end


def group(parent, name, kind=None, **datasets):
    g = parent.create_group(name)
    if kind:
        g.attrs["neurodata_type"] = kind
    for key, value in datasets.items():
        g[key] = value
    return g


for name, version in ("standard.nwb", "2.7.0"), ("future.nwb", "3.0.0"):
    with h5py.File(name, "w", libver="latest") as f:
        f.attrs["nwb_version"] = version
        if version[0] != "2":
            continue
        f["general/subject/subject_id"] = "m7"
        g = group(f, "acquisition/fibres", "FiberPhotometryResponseSeries", starting_time=1.0)
        g["starting_time"].attrs["rate"] = 10.0
        g.create_dataset("data", data=np.c_[2 * ramp, 4 * ramp].astype("i2"), compression="gzip").attrs.update(conversion=0.5, unit="V")
        group(f, "processing/ophys/DfOverF/dff", "RoiResponseSeries", data=ramp.astype("f4"), timestamps=time)
        group(f, "processing/ophys/linked", "TimeSeries", data=ramp, timestamps=h5py.SoftLink("/processing/ophys/DfOverF/dff/timestamps"))
        group(group(f, "processing/behavior/events", "BehavioralEvents"), "licks", "TimeSeries", data=[1, 1, 1], timestamps=[2.0, 3, 4])
        group(f, "acquisition/marks", "LabeledEvents", data=[0, 1, 0], timestamps=[5.0, 6, 7])["data"].attrs["labels"] = ["tone", "reward"]
        group(f, "intervals/trials", "TimeIntervals", id=[0, 1], start_time=[4.0, 9], stop_time=[8.0, 13], outcome=np.array([b"go", b"stop"]))
        group(f, "units", "Units", id=[3, 8], spike_times=[1.0, 2, 3, 4.5, 5.5], spike_times_index=[3, 5])
        f["elsewhere"] = h5py.ExternalLink("other.nwb", "/")

with h5py.File("six.doric", "w") as f:
    for series, part in ("Series0001", slice(0, 120)), ("Series0002", slice(120, 200)):
        s = f.create_group("DataAcquisition/FPConsole/Signals/" + series)
        group(s, "AIN01xAOUT01-LockIn", Time=time[part], Values=ramp[part])
        group(s, "LockInAOUT02", Time=time[part] + 0.05, AIN01=ramp[part])["AIN01"].attrs["Username"] = "405"
        group(s, "DigitalIO", Time=time[part], DIO01=pulses[part])

with h5py.File("five.doric", "w") as f:
    f["Traces/Console/Time(s)/Console_time(s)"] = time
    f["Traces/Console/AIn-1 - Dem (AOut-1)/AIn-1 - Dem (AOut-1)"] = ramp

trials = np.array([(3.0, "tone"), (8.0, "light"), (12.0, "tone")], dtype=[("onset", "O"), ("type", "O")])
scipy.io.savemat("nested.mat", {"rec": {"raw": {"time": time, "dff": ramp}, "trials": trials, "notes": np.array(["a", "b"], "O"), "cube": np.ones((2, 2, 2))}}, do_compression=True)
log = [[15, 2000, 0], [15, 3500, 1], [10, 5000, 0], [5, 5200, 0], [16, 9000, 0], [10, 12000, 1], [7, 15000, 0], [0, 20000, 0], [0, 0, 0]]
scipy.io.savemat("rig.mat", {"eventlog": np.array(log, float), "params": {"minITI": 3.0}})
np.save("pairs.npy", np.asfortranarray(np.c_[time, np.sin(ramp)].astype(">f8")))

# The same as nested.mat, laid out as MATLAB's version 7.3 does it.
with h5py.File("nested73.mat", "w", userblock_size=512) as f:
    def put(parent, name, value):
        text = isinstance(value, str)
        parent[name] = np.array([[ord(c)] for c in value], "u2") if text else np.reshape(value, (-1, 1))
        parent[name].attrs["MATLAB_class"] = np.bytes_("char" if text else "double")
        return parent[name].ref

    def refs(name, values):
        return np.array([[put(f.require_group("#refs#"), name + str(i), v)] for i, v in enumerate(values)], h5py.ref_dtype)

    put(f.require_group("rec/raw"), "time", time), put(f["rec/raw"], "dff", ramp)
    for field in "onset", "type":
        f["rec/trials/" + field] = refs(field, trials[field])
    f["rec/notes"] = refs("note", "ab")
    f["rec/notes"].attrs["MATLAB_class"] = np.bytes_("cell")
with open("nested73.mat", "r+b") as f:
    f.write(b"MATLAB 7.3 MAT-file".ljust(124) + b"\x00\x02IM")
